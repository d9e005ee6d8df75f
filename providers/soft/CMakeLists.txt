# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The software device, to be preloaded. It can be listed and opened, and takes no command.
add_library(verbshim-soft MODULE interpose/files.c interpose/next.c interpose/socket.c)
target_compile_definitions(verbshim-soft PRIVATE _GNU_SOURCE)
target_link_libraries(verbshim-soft PRIVATE ${CMAKE_DL_LIBS})
