# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# unit/, adapters/ and command/ are C, and quick. link/ asks compilers and linkers. e2e/ runs the command; its
# rdma_core_* tests build the real thing. lint/ runs the linters and sanitizers.
# The scripts need the toolchains that ci/test sets up.

add_subdirectory(unit)
add_subdirectory(adapters)
add_subdirectory(command)
add_subdirectory(device)
add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(stress)

add_library(announce MODULE servers/announce.c)
target_link_libraries(announce PRIVATE ${CMAKE_DL_LIBS})

file(GLOB scripts RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS e2e/*.sh link/*.sh lint/*.sh)
foreach(script IN LISTS scripts)
	string(REGEX REPLACE "\\.sh$" "" name "${script}")
	add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
	set_tests_properties(${name} PROPERTIES
		ENVIRONMENT "ROOT=${PROJECT_SOURCE_DIR};BUILD=${PROJECT_BINARY_DIR}"
		SKIP_RETURN_CODE 77
		TIMEOUT 600)
	if(name MATCHES "/(rdma_core_|applications|mpi_|conformance|bare_root|newer_kernel|stress_|full_disk|host_faults|tidy|sanitizers)")
		set_tests_properties(${name} PROPERTIES COST 1000 TIMEOUT 3600)
	elseif(name MATCHES "/(injection_rules|compare_needed|checks|explain|device|warnings|shell)$")
		set_tests_properties(${name} PROPERTIES COST 100) # or one would end last, with a CPU idle
	endif()
endforeach()
set_tests_properties(e2e/whole_matrix PROPERTIES RUN_SERIAL ON TIMEOUT 86400)
