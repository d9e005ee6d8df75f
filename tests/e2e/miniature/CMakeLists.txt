# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Just enough of rdma-core's shape to test the command and the injection's rules in seconds. It
# proves nothing about rdma-core. A -DFAULT_* in its compiler flags gives it that fault.
cmake_minimum_required(VERSION 3.19)
project(rdma-core C)
include(CheckCSourceCompiles)

include_directories(. "${PROJECT_BINARY_DIR}/include")
configure_file(libibverbs/driver.h include/infiniband/driver.h COPYONLY)
check_c_source_compiles("#include \"${PROJECT_SOURCE_DIR}/util/udma_barrier.h\"
	int main(void) { return 0; }" HAVE_COHERENT_DMA)
if(NOT NO_COMPAT_SYMS)
	add_compile_definitions(OLD_VERSIONS)
endif()
if(CMAKE_C_FLAGS MATCHES FAULT_HANG)
	execute_process(COMMAND sleep 600)
endif()
if(CMAKE_C_FLAGS MATCHES FAULT_FULL_DISK)
	add_custom_target(fill ALL dd if=/dev/zero of=/dev/full count=1)
endif()

add_library(ibverbs SHARED libibverbs/device.c)
target_link_options(ibverbs PRIVATE "-Wl,--version-script=${PROJECT_SOURCE_DIR}/libibverbs/map")
set_target_properties(ibverbs PROPERTIES SOVERSION 1)
if(CMAKE_C_FLAGS MATCHES FAULT_SONAME)
	target_link_libraries(ibverbs PRIVATE -Wl,-soname,libother.so.1)
endif()
if(CMAKE_C_FLAGS MATCHES FAULT_DEPENDENCY)
	target_link_libraries(ibverbs PRIVATE -Wl,--no-as-needed atomic)
endif()

add_executable(ibv_devices libibverbs/devices.c)
target_link_libraries(ibv_devices PRIVATE ibverbs)
install(TARGETS ibverbs ibv_devices)
install(FILES libibverbs/verbs.h DESTINATION include/infiniband)

function(provider name)
	add_library(${name}-rdmav1 MODULE ../provider.c)
	target_link_libraries(${name}-rdmav1 PRIVATE ibverbs)
	install(TARGETS ${name}-rdmav1 DESTINATION lib)
endfunction()

if (HAVE_COHERENT_DMA)
	if(NOT CMAKE_C_FLAGS MATCHES FAULT_PROVIDER)
		add_subdirectory(providers/card) # a comment (with brackets)
	endif()
endif()
add_subdirectory(providers/rxe)
