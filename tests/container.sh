#!/usr/bin/env bash
# Builds the server's image, plays against it on loopback, and checks that a new container on the same volume
# has the same certificate and data. `./dev test --container` builds what this needs and then calls it.
# BUILD_DIR names the build folder, and IMAGE an image to test in place of a new one.
set -euo pipefail
cd "$(dirname "$0")/.."

build_dir=${BUILD_DIR:-build}
image=${IMAGE:-localhost/stackrun-test}
name=stackrun-test-$$
scratch=$(mktemp -d)

on_loopback=(--network host --no-healthcheck --env STACKRUN_BIND=127.0.0.1 --env STACKRUN_PORT=0
  --env STACKRUN_HTTP_PORT=0)

if docker info >/dev/null 2>&1; then
  engine=(docker)
  build_options=()
  run_options=(--publish 127.0.0.1::7450)
else
  # This needs no registry, no container network and no systemd, but it does need root.
  engine=(podman --cgroup-manager=cgroupfs --runtime runc)
  base=localhost/stackrun-base
  limits=(--ulimit nofile=4096:4096 --ulimit nproc=4096:4096)
  build_options=(--isolation chroot --format docker --pull=never "${limits[@]}"
    --build-arg "BASE=$base:bookworm" --build-arg "PAGE_BASE=$base:trixie")
  on_loopback+=(--pull=never "${limits[@]}")
  run_options=("${on_loopback[@]}")
fi

clean_up() {
  "${engine[@]}" rm --force "$name" >/dev/null 2>&1 || true
  "${engine[@]}" volume rm "$name" >/dev/null 2>&1 || true
  rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
  echo "FAILED: $*" >&2
  "${engine[@]}" logs "$name" >&2 || true
  exit 1
}

inside() { "${engine[@]}" exec "$name" "$@"; }
fingerprint() { inside stackrun-server admin status | sed -n 's/^invite: .*#//p'; }

build() {
  local release
  for release in bookworm trixie; do
    if [[ ${engine[0]} == podman ]] && ! podman image exists "$base:$release"; then
      debootstrap --variant=minbase "$release" "$scratch/$release"
      tar -C "$scratch/$release" -c . | podman import - "$base:$release"
    fi
  done
  "${engine[@]}" build "${build_options[@]}" --file docker/Dockerfile --tag "$image" .
}

# Starts a container as confined as a careful host would have it, and sets `address`.
start() {
  "${engine[@]}" run --detach --name "$name" --volume "$name:/data" --read-only --user 4242:4242 \
    --cap-drop ALL "${run_options[@]}" "$image" >/dev/null
  for _ in {1..100}; do
    address=$("${engine[@]}" logs "$name" | sed -n 's/.* listening on //p')
    [[ -z $address ]] || break
    sleep 0.2
  done
  [[ -n $address ]] || fail "the server did not start"
  [[ ${engine[0]} == podman ]] || address=$(docker port "$name" 7450)
  inside stackrun-server health >/dev/null || fail "the health check does not pass"
}

stop() {
  "${engine[@]}" stop "$name" >/dev/null
  [[ $("${engine[@]}" inspect --format '{{.State.ExitCode}}' "$name") == 0 ]] || fail "it did not stop cleanly"
  "${engine[@]}" rm "$name" >/dev/null
}

[[ -n ${IMAGE:-} ]] || build
[[ $("${engine[@]}" image inspect --format '{{.Config.User}}' "$image") == [1-9]* ]] || fail "it runs as root"
start
packages=$(inside dpkg-query --show)
! grep -E '^lib(sfml|x11|xcb)' <<<"$packages" || fail "the image holds window libraries"
inside test -f /usr/share/stackrun/proto/wire.proto || fail "the image lacks proto/"
inside stackrun-sim --version || fail "the image lacks stackrun-sim"

STACKRUN_E2E_SERVER=$address ctest --test-dir "$build_dir" --output-on-failure --no-tests=error \
  -R 'e2e_two_players|web_crossplay' || fail "the end-to-end matches did not pass"
inside stackrun-server admin status | grep '^matches finished: [1-9]' || fail "no match ended in the container"
inside stackrun-server admin ban --address 192.0.2.1 --reason "to outlast the container"
certificate=$(fingerprint)

stop
start
[[ -n $certificate && $(fingerprint) == "$certificate" ]] || fail "the certificate was not kept"
inside stackrun-server admin bans | grep "to outlast the container" || fail "the database was not kept"
stop

# Caddy runs outside a container here, so the two must share loopback.
STACKRUN_E2E_COMMAND="${engine[*]} run --rm --name $name ${on_loopback[*]} $image" \
  ctest --test-dir "$build_dir" --output-on-failure --no-tests=error -R web_behind_caddy ||
  fail "the match behind Caddy did not pass"
echo "container test passed"
