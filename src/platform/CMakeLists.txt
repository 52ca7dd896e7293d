raypick_library(platform SOURCES event_queue.cpp window.cpp USES raypick_sdl)
