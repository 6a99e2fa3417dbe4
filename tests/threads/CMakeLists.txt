# `make sanitize` also runs these under ThreadSanitizer.
costprof_tests(threads USES costprof_api costprof_profile)
