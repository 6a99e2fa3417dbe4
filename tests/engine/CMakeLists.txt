costprof_tests(engine USES costprof_engine)
