# The libraries of the page, under the names that cmake/dependencies.cmake gives them. Those that are only headers are
# the system's. The others are built from Debian's source packages, which client/web_app/build.sh unpacks.
enable_language(C)
set(STACKRUN_SOURCE_PACKAGES "" CACHE PATH "The folder that holds the unpacked source packages")
set(sources ${STACKRUN_SOURCE_PACKAGES})

set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-Os -DNDEBUG")
add_compile_options(-fwasm-exceptions)
add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
# conda-forge's Binaryen is a little older than its Emscripten expects.
add_link_options(-Wno-version-check)

# The rest of the system's headers are for another C library, so only these are put on the path.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name boost fmt nlohmann spdlog toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()

function(stackrun_header_library name)
  add_library(${name} INTERFACE IMPORTED)
  target_include_directories(${name} INTERFACE ${headers})
  target_compile_definitions(${name} INTERFACE ${ARGN})
endfunction()

stackrun_header_library(Boost::headers BOOST_NO_CXX98_FUNCTION_BASE)
stackrun_header_library(fmt::fmt FMT_HEADER_ONLY)
stackrun_header_library(nlohmann_json::nlohmann_json)
stackrun_header_library(spdlog::spdlog FMT_HEADER_ONLY SPDLOG_FMT_EXTERNAL)
stackrun_header_library(tomlplusplus::tomlplusplus)
stackrun_header_library(PkgConfig::xxhash XXH_INLINE_ALL=)

# stackrun_source_library(NAME FOLDER patterns...) builds the files that match below FOLDER, which has the headers.
function(stackrun_source_library name folder)
  string(MAKE_C_IDENTIFIER ${name} target)
  list(TRANSFORM ARGN PREPEND ${sources}/${folder}/)
  file(GLOB files ${ARGN})
  if(NOT files)
    message(FATAL_ERROR "${sources}/${folder} has no sources. Build the page with ./dev web.")
  endif()
  add_library(${target} STATIC ${files})
  target_include_directories(${target} SYSTEM PUBLIC ${sources}/${folder})
  target_compile_options(${target} PRIVATE -w)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  if(NOT target STREQUAL name)
    add_library(${name} ALIAS ${target})
  endif()
endfunction()

stackrun_source_library(pugixml::pugixml pugixml/src pugixml.cpp)
stackrun_source_library(PkgConfig::qrencode qrencode bitstream.c m*.c qrencode.c qrinput.c qrspec.c rsecc.c split.c)
target_compile_definitions(PkgConfig__qrencode PRIVATE STATIC_IN_RELEASE=static HAVE_STRDUP
  MAJOR_VERSION=0 MINOR_VERSION=0 MICRO_VERSION=0 VERSION="")
stackrun_source_library(PkgConfig::utf8proc utf8proc utf8proc.c)
stackrun_source_library(PkgConfig::zstd libzstd/lib common/*.c decompress/*.c)
target_compile_definitions(PkgConfig__zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
stackrun_source_library(ZLIB::ZLIB zlib adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)

# The database is a file in memory that one thread uses, so it needs no log and no locks.
stackrun_source_library(sqlite sqlite3 sqlite3.c)
target_compile_options(sqlite PRIVATE -Oz)
target_compile_definitions(sqlite PRIVATE SQLITE_THREADSAFE=0 SQLITE_DEFAULT_UNIX_VFS="unix-none" SQLITE_OMIT_WAL
  SQLITE_OMIT_DEPRECATED SQLITE_OMIT_JSON SQLITE_OMIT_LOAD_EXTENSION SQLITE_OMIT_SHARED_CACHE SQLITE_OMIT_UTF16)
stackrun_source_library(SQLiteCpp sqlitecpp/include ../src/*.cpp)
target_link_libraries(SQLiteCpp PUBLIC sqlite)
set_target_properties(SQLiteCpp PROPERTIES UNITY_BUILD ON)

# The lite runtime, which has no reflection. The system's protoc is of the same version.
file(STRINGS ${sources}/protobuf/cmake/libprotobuf-lite.cmake lite_files REGEX "/src/.*\\.cc$")
list(TRANSFORM lite_files REPLACE "^.*/src/" "")
stackrun_source_library(protobuf::libprotobuf protobuf/src ${lite_files})
find_program(protoc protoc REQUIRED)
add_executable(protobuf::protoc IMPORTED)
set_target_properties(protobuf::protoc PROPERTIES IMPORTED_LOCATION ${protoc})
