# The page: the game as WebAssembly, packed with its scripts and fonts into the folder that a server serves.
set(STACKRUN_PAGE_DIR ${PROJECT_BINARY_DIR}/page CACHE PATH "Where the page is put")

stackrun_program(stackrun stackrun_program stackrun_web_platform stackrun_solo stackrun_levels)
# The file system is compiled in, because a browser keeps the WebAssembly even where it will not keep a script.
target_link_options(stackrun PRIVATE --no-entry -sWASMFS -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=web
  -sDYNAMIC_EXECUTION=0 -sTEXTDECODER=2 -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8)

file(GLOB page_sources CONFIGURE_DEPENDS *.js *.html *.css ../platform/web/*.js)
add_custom_command(OUTPUT ${STACKRUN_PAGE_DIR}/index.html DEPENDS stackrun pack.py ${page_sources} VERBATIM
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/pack.py $<TARGET_FILE_DIR:stackrun> ${STACKRUN_SOURCE_PACKAGES}
    ${STACKRUN_PAGE_DIR}
  COMMENT "Packing the page")
add_custom_target(page ALL DEPENDS ${STACKRUN_PAGE_DIR}/index.html)
