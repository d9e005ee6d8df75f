# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The checking build of rdma-core's providers, in which each barrier and MMIO store calls the software
# device. It is for `verbshim run --check-barriers` and the matrix, and must never be shipped.
#
#   cmake -DCMAKE_PROJECT_rdma-core_INCLUDE=/path/to/checking_build.cmake -DVERBSHIM_CHECKED_PROVIDERS=mlx5,mlx4 ...
#   ninja verbshim-checking
#   DESTDIR=DIR cmake --install . --component verbshim-checking	# fills DIR/checking
#
# Only those providers' sources are compiled differently, so ccache has every other object.

cmake_policy(PUSH)
cmake_policy(VERSION 3.19)
set(VSHIM_CHECKING_HEADERS "${CMAKE_CURRENT_LIST_DIR}/include")

# A source's own include directories come before its target's, and so before the injection's.
function(vshim_check_sources target)
	# ccache would miss a new header that hides one of rdma-core's, so the names are part of the command.
	file(GLOB_RECURSE headers RELATIVE "${VSHIM_CHECKING_HEADERS}" "${VSHIM_CHECKING_HEADERS}/*.h")
	string(MD5 names "${headers}")

	# The check is of where the barriers stand, which no optimiser changes.
	set(options -O0 -U_FORTIFY_SOURCE -w -DVSHIM_CHECKING_HEADERS=0x${names})
	set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${options})
	set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY
		INCLUDE_DIRECTORIES "${VSHIM_CHECKING_HEADERS}")
endfunction()

function(vshim_add_to_checking_build target)
	add_dependencies(verbshim-checking ${target})
	install(TARGETS ${target} DESTINATION /checking COMPONENT verbshim-checking)
endfunction()

function(vshim_check_provider name)
	set(target ${name}-rdmav${IBVERBS_PABI_VERSION})
	if(NOT TARGET ${target})
		# A provider that is also a library has a link, by which libibverbs finds it.
		install(FILES "${BUILD_LIB}/lib${target}.so" DESTINATION /checking COMPONENT verbshim-checking)
		set(target ${name})
	endif()
	get_target_property(dir ${target} SOURCE_DIR)
	get_target_property(sources ${target} SOURCES)

	# Most of mlx5 is its steering and its VFIO driver, which no model reaches.
	list(FILTER sources EXCLUDE REGEX "^(/|dr_|mlx5_vfio)")
	list(TRANSFORM sources PREPEND "${dir}/")
	vshim_check_sources(${target} ${sources})
	vshim_add_to_checking_build(${target})
endfunction()

function(vshim_make_checking_build)
	add_custom_target(verbshim-checking)

	# A loader may look for a provider first beside libibverbs, whatever LD_LIBRARY_PATH says.
	vshim_add_to_checking_build(ibverbs)
	string(REPLACE "," ";" providers "${VERBSHIM_CHECKED_PROVIDERS}")
	foreach(name IN LISTS providers)
		vshim_check_provider(${name})
	endforeach()
endfunction()

cmake_language(DEFER CALL vshim_make_checking_build)
cmake_policy(POP)
