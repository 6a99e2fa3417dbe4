# The installed command should not need fmt's shared library; other builds compile faster with it.
costprof_room(support HOT USES $<IF:$<CONFIG:Release>,fmt::fmt-header-only,fmt::fmt>)
