raypick_library(render
  SOURCES box_painter.cpp box_texture.cpp gpu.cpp overlay.cpp programs.cpp renderer.cpp scene_buffers.cpp
  USES raypick_scene)
raypick_embed_shaders(raypick_render)
