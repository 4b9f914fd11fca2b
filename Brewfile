# What macOS needs for the game, the server and stackrun-sim. Homebrew has no RapidCheck, which the tests need.
%w[ccache cmake ninja pkgconf].each { |tool| brew tool }
%w[boost cli11 fmt icu4c nlohmann-json openssl@3 protobuf pugixml spdlog sqlitecpp tomlplusplus utf8proc xxhash
   zstd fontconfig freetype qrencode sfml].each { |library| brew library }
cask "font-play"
