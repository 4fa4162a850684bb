# compile_by_folder(TARGET SOURCE...): one translation unit for each folder. Most of a small file's time goes on the
# standard headers and their templates, which a folder then pays for once. Folders, unlike batches of a fixed size,
# stay the same when a file is added, so ccache keeps the others, and a clash of two private names shows at once.
function(compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${SCRUTINEER_BATCHES} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder)
    string(MAKE_C_IDENTIFIER ${folder} batch)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${batch})
  endforeach()
endfunction()
