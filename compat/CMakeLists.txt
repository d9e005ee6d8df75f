# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The library. buildlib/inject.cmake adds this directory to rdma-core's build too, so it uses
# nothing from the top level and installs nothing.
#
#   verbshim_objects	the code; its VSHIM_SUPPLIED property lists what this toolchain lacks
#   verbshim		the archive, which brings the headers and the overlay
cmake_minimum_required(VERSION 3.19)

include(probe.cmake)
include(libc/primitives.cmake)
configure_file(config.h.in include/verbshim/config.h @ONLY)

add_library(verbshim_objects OBJECT
	arch/arm.c
	arch/s390x.c
	arch/sh.c
	coherence.c
	libc/backoff.c
	libc/spinlock.c
	mmio_write64.c
	${libc_sources})
set_target_properties(verbshim_objects PROPERTIES
	C_STANDARD 11
	C_EXTENSIONS ON
	POSITION_INDEPENDENT_CODE ON
	INTERPROCEDURAL_OPTIMIZATION OFF
	VSHIM_SUPPLIED "${supplied}")
target_compile_definitions(verbshim_objects PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_include_directories(verbshim_objects PRIVATE
	overlay include "${CMAKE_CURRENT_BINARY_DIR}/include" .)

# Calls to atomics and to emulated TLS appear only after link-time optimisation has run.
target_compile_options(verbshim_objects PRIVATE -fno-lto)

# clang warns of each atomic that it leaves to a library. This is that library.
target_compile_options(verbshim_objects PRIVATE $<$<C_COMPILER_ID:Clang>:-Wno-atomic-alignment>)

add_library(verbshim STATIC $<TARGET_OBJECTS:verbshim_objects>)
add_library(verbshim::verbshim ALIAS verbshim)
target_include_directories(verbshim INTERFACE
	"$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/overlay>"
	"$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
	"$<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>")
target_link_libraries(verbshim INTERFACE -pthread)

# A program exports the atomics' locks to the libraries that it dlopens only if it is told to.
if(has_locked_atomics)
	include(CheckLinkerFlag)
	set(export_locks -Wl,--export-dynamic-symbol=vshim_atomic_locks)
	check_linker_flag(C ${export_locks} VSHIM_LINKER_EXPORTS_ONE_SYMBOL)
	if(VSHIM_LINKER_EXPORTS_ONE_SYMBOL)
		target_link_libraries(verbshim INTERFACE ${export_locks})
	endif()
endif()
