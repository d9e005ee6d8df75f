# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The adapters, where no device is needed or none can show it. The other programs here are built
# against each release by e2e/rdma_core_adapters*.sh.
if(NOT TARGET verbshim::verbs)
	message(FATAL_ERROR "The tests need the adapters, and so libibverbs-dev and librdmacm-dev")
endif()

add_library(adapters_inside INTERFACE)
target_include_directories(adapters_inside INTERFACE ../../compat/adapters)
target_link_libraries(adapters_inside INTERFACE verbshim::dlopen)

# e2e/nic_siw.sh runs this one on the software device.
add_executable(adapters_reject reject.c)
target_link_libraries(adapters_reject PRIVATE verbshim::dlopen)
set_target_properties(adapters_reject PROPERTIES OUTPUT_NAME reject)

foreach(name first_use older_library refusal wr_batches)
	add_executable(test_adapters_${name} ${name}.c)
	target_link_libraries(test_adapters_${name} PRIVATE unit_support adapters_inside)
	add_test(NAME adapters/${name} COMMAND test_adapters_${name})
endforeach()
