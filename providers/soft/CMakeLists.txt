# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The software device, and the program that starts others with it.
#
#   verbshim::preload	the library to preload
#   verbshim::soft		the same for a static program, with the linker's options that it needs
#   verbshim::run		makes a fabric, and runs a program in it
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
	base/*.c fabric/*.c memory/*.c core/*.c check/*.c nic/*.c uapi/*.c)
list(FILTER sources EXCLUDE REGEX "\\.probe\\.c$")
file(GLOB interposers CONFIGURE_DEPENDS interpose/*.c)

include(../../compat/probe.cmake)
vshim_probe(VSHIM_HAVE_RXE_AH_NUM "${CMAKE_CURRENT_SOURCE_DIR}/nic/rxe/ah_num.probe.c" COMPILE_ONLY)

# The unwinder is linked in, so the device still needs only libc.
vshim_probe(VSHIM_HAVE_UNWIND "${CMAKE_CURRENT_SOURCE_DIR}/check/unwind.probe.c" FLAGS -static-libgcc)

function(soft_compiles target)
	target_compile_definitions(${target} PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64
		HAVE_RXE_AH_NUM=$<BOOL:${VSHIM_HAVE_RXE_AH_NUM}> HAVE_UNWIND=$<BOOL:${VSHIM_HAVE_UNWIND}>)
	target_include_directories(${target} PRIVATE . ../../compat)
	target_link_libraries(${target} PRIVATE verbshim)
	set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)

	# Link-time optimisation can't see through the interposers' names.
	target_compile_options(${target} PRIVATE -fno-lto $<$<C_COMPILER_ID:Clang>:-Wno-atomic-alignment>)
endfunction()

# One translation unit, so that the data path is inlined across files, and INTERNAL can mean static.
add_library(soft_unit OBJECT ${sources})
set_target_properties(soft_unit PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(soft_unit PRIVATE SOFT_ONE_UNIT)

# The vectoriser would undo packet_convert(). After its many checks, gcc would guess that the data path is
# seldom reached, and optimise it for size.
target_compile_options(soft_unit PRIVATE -fno-tree-slp-vectorize
	$<$<C_COMPILER_ID:GNU>:-fno-guess-branch-probability>)

# The same files apart, for tests that call or replace what is inside.
add_library(soft_objects OBJECT EXCLUDE_FROM_ALL ${sources})

# Every file's malloc() and mutexes must be the same ones.
foreach(target soft_unit soft_objects)
	target_compile_options(${target} PRIVATE "SHELL:-include base/linuxthreads.h")
endforeach()

# TSan calls getrlimit() before it can run any code that it has instrumented.
if(CMAKE_C_FLAGS MATCHES "sanitize=thread")
	set_source_files_properties(interpose/memlock.c interpose/next.c
		PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread)
endif()

add_library(verbshim-soft MODULE $<TARGET_OBJECTS:soft_unit> ${interposers})
list(FILTER interposers EXCLUDE REGEX "/next\\.c$")
add_library(verbshim-soft-static STATIC $<TARGET_OBJECTS:soft_unit> ${interposers})
add_library(verbshim::preload ALIAS verbshim-soft)
add_library(verbshim::soft ALIAS verbshim-soft-static)
set_target_properties(verbshim-soft PROPERTIES EXPORT_NAME preload)
set_target_properties(verbshim-soft-static PROPERTIES EXPORT_NAME soft)
foreach(target soft_unit soft_objects verbshim-soft verbshim-soft-static)
	soft_compiles(${target})
endforeach()
target_link_libraries(verbshim-soft PRIVATE ${CMAKE_DL_LIBS} -Wl,--exclude-libs,ALL -Wl,-z,nodelete
	$<$<BOOL:${VSHIM_HAVE_UNWIND}>:-static-libgcc>)

# The linker drops the spellings that nothing calls, which this libc may not have.
target_compile_definitions(verbshim-soft-static PRIVATE SOFT_STATIC)
target_compile_options(verbshim-soft-static PRIVATE -ffunction-sections)

# One member has all the interposers, so a library that comes later on the command line finds each of them.
set_target_properties(verbshim-soft-static PROPERTIES
	OUTPUT_NAME verbshim-soft UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_custom_command(TARGET verbshim-soft-static POST_BUILD
	COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=$<TARGET_FILE:verbshim-soft-static>" "-DNM=${CMAKE_NM}"
		"-DWRAPS=${CMAKE_CURRENT_BINARY_DIR}/verbshim-soft.wraps"
		-P "${CMAKE_CURRENT_SOURCE_DIR}/interpose/wraps.cmake"
	BYPRODUCTS verbshim-soft.wraps
	VERBATIM)

set(device_dir "${CMAKE_INSTALL_LIBDIR}/verbshim")
set(installed_wraps "${device_dir}/verbshim-soft.wraps")
if(NOT IS_ABSOLUTE "${device_dir}")
	string(PREPEND installed_wraps "$<INSTALL_PREFIX>/")
endif()
target_link_options(verbshim-soft-static INTERFACE
	"$<BUILD_INTERFACE:@${CMAKE_CURRENT_BINARY_DIR}/verbshim-soft.wraps>"
	"$<INSTALL_INTERFACE:@${installed_wraps}>")

# An export of its own, so that a distribution can package the device apart from the library.
install(TARGETS verbshim-soft verbshim-soft-static EXPORT verbshim-device DESTINATION "${device_dir}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/verbshim-soft.wraps" DESTINATION "${device_dir}")
install(EXPORT verbshim-device NAMESPACE verbshim:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/verbshim")

# A target's programs run on this machine, whose launcher serves them too.
if(VERBSHIM_COMMAND OR VERBSHIM_BOARD_PROGRAMS OR NOT CMAKE_CROSSCOMPILING)
	file(GLOB launcher CONFIGURE_DEPENDS run/*.c nic/*/card.c)
	add_executable(verbshim-run ${launcher} check/faults.c base/tree.c fabric/description.c
		fabric/interfaces.c fabric/machine.c)
	target_sources(verbshim-run PRIVATE interpose/carry.c interpose/executable.c interpose/obstacles.c)
	soft_compiles(verbshim-run)
	add_executable(verbshim::run ALIAS verbshim-run)
	set_target_properties(verbshim-run PROPERTIES
		EXPORT_NAME run
		RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
	install(TARGETS verbshim-run EXPORT verbshim-device)
endif()
