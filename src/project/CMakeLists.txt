find_path(YAML_CPP_INCLUDE_DIR yaml-cpp/yaml.h REQUIRED)
# Static where it can be, so that the archive needs no more libraries.
find_library(YAML_CPP_LIBRARY NAMES libyaml-cpp.a yaml-cpp REQUIRED)
costprof_library(project USES costprof_scenario costprof_build costprof_icp_candid ${YAML_CPP_LIBRARY})
target_include_directories(costprof_project SYSTEM PRIVATE ${YAML_CPP_INCLUDE_DIR})
