add_executable(engine-peer engine_peer.cpp)
target_link_libraries(engine-peer PRIVATE costprof_icp)
