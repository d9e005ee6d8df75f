# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Fault: ours. The providers that barriers.cmake unlocks corrupt data where DMA is not coherent, so
# they, and no others, must ask before they open a device.

# Sets RESULT to the directories that rdma-core adds only under if (HAVE_COHERENT_DMA).
function(vshim_unlocked_directories result)
	file(READ "${PROJECT_SOURCE_DIR}/CMakeLists.txt" text)
	string(REGEX REPLACE "#[^\n]*" "" text "${text}")
	string(REGEX MATCHALL "\n[ \t]*(if|else|elseif|endif|add_subdirectory)[ \t]*\\([^);]*" commands
		"${text}")
	set(depth 0) # of if(), counted from that one
	set(found "")
	foreach(command IN LISTS commands)
		string(REGEX REPLACE "[ \t\r\n\"]" "" command "${command}")
		if(command STREQUAL "if(HAVE_COHERENT_DMA" OR (depth AND command MATCHES "^if"))
			math(EXPR depth "${depth} + 1")
		elseif((depth AND command MATCHES "^endif") OR (depth EQUAL 1 AND command MATCHES "^else"))
			math(EXPR depth "${depth} - 1")
		elseif(depth AND command MATCHES "^add_subdirectory\\((providers/[^/]+)/?$")
			list(APPEND found "${CMAKE_MATCH_1}")
		endif()
	endforeach()
	set(${result} "${found}" PARENT_SCOPE)
endfunction()

function(vshim_guard_providers)
	vshim_unlocked_directories(directories)
	if(NOT directories)
		vshim_cannot_apply(guard "CMakeLists.txt lists no providers under "
			"if (HAVE_COHERENT_DMA), so those that need coherent DMA can't be told apart.")
	endif()
	vshim_source_mentions(has_hook "_verbs_init_and_alloc_context\\(" "libibverbs/driver.h")
	get_property(added DIRECTORY PROPERTY SUBDIRECTORIES)

	set(count 0)
	foreach(directory IN LISTS directories)
		if(NOT "${PROJECT_SOURCE_DIR}/${directory}" IN_LIST added)
			continue()
		endif()
		vshim_source_mentions(uses_hook "verbs_init_and_alloc_context\\(" "${directory}/*.c")
		if(NOT has_hook OR NOT uses_hook)
			vshim_cannot_apply(guard "${directory} does not open devices through "
				"_verbs_init_and_alloc_context(), where coherence is checked.")
		endif()
		foreach(headers "${VSHIM_FIXES}/guard" "${VSHIM_ROOT}/providers/guard/include")
			vshim_put_headers_first("${headers}" "${PROJECT_SOURCE_DIR}/${directory}")
		endforeach()
		math(EXPR count "${count} + 1")
	endforeach()

	target_sources(verbshim_objects PRIVATE "${VSHIM_ROOT}/providers/guard/guard.c")
	target_include_directories(verbshim_objects PRIVATE "${VSHIM_ROOT}/providers/guard/include")
	vshim_supplied("a DMA coherence check in ${count} hardware providers")
endfunction()

if(VSHIM_UNLOCKS_PROVIDERS)
	cmake_language(DEFER CALL vshim_guard_providers)
endif()
