# The server's image. From the top of the repository: docker build -f docker/Dockerfile -t stackrun .
ARG BASE=docker.io/library/debian:bookworm-slim
# Debian 12's Emscripten is too old. The page is the same for every processor.
ARG PAGE_BASE=docker.io/library/debian:trixie-slim

FROM --platform=$BUILDPLATFORM ${PAGE_BASE} AS page
COPY . /source
RUN /source/dev page

FROM ${BASE} AS build
RUN apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends \
      g++ cmake ninja-build pkg-config dpkg-dev file protobuf-compiler libprotobuf-dev libboost-dev libcli11-dev \
      libtomlplusplus-dev libspdlog-dev libfmt-dev libsqlitecpp-dev libsqlite3-dev libssl-dev libpugixml-dev \
      nlohmann-json3-dev zlib1g-dev libzstd-dev libxxhash-dev libutf8proc-dev libicu-dev
COPY . /source
RUN cmake -S /source -B /build -G Ninja -DCMAKE_BUILD_TYPE=Release -DSTACKRUN_CLIENT=OFF -DSTACKRUN_TESTS=OFF \
      -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
 && cmake --build /build --target stackrun-server stackrun-sim
# The package names the libraries that the programs need, whichever release BASE is.
RUN cd /build && cpack -D CPACK_COMPONENTS_ALL=server \
 && dpkg-deb --field stackrun-server_*.deb Depends >/depends \
 && dpkg-deb --extract stackrun-server_*.deb /package

FROM ${BASE}
COPY --from=build /depends /usr/share/stackrun/depends
# Anybody may write to /data, so that a new volume suits any --user. The server keeps its key private itself.
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq -y --no-install-recommends "$(cat /usr/share/stackrun/depends)" \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && install -d -o 10001 -g 10001 -m 1777 /data
COPY --from=build /package/usr/bin /usr/bin
COPY --from=build /package/usr/share/stackrun /usr/share/stackrun
COPY --from=page /source/build/share/stackrun/page /usr/share/stackrun/page
ENV STACKRUN_DATA_DIR=/data SQLITE_TMPDIR=/data
USER 10001:10001
VOLUME /data
EXPOSE 7450
HEALTHCHECK --interval=30s --timeout=10s --start-period=10s CMD ["stackrun-server", "health"]
ENTRYPOINT ["stackrun-server"]
