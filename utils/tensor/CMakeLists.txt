sluice_library(SluiceTensor
  Binary.cpp
  Convert.cpp
  Convolution.cpp
  Fourier.cpp
  Gemm.cpp
  Images.cpp
  Indexing.cpp
  Levels.cpp
  Matrices.cpp
  Movement.cpp
  Normalization.cpp
  Npy.cpp
  Pooling.cpp
  Products.cpp
  Reduction.cpp
  Strided.cpp
  Tensor.cpp
  Unary.cpp
  PCH NONE
  LINK_LIBS
  SluiceShape
  ${CMAKE_DL_LIBS})

# Kernels are optimized in every build. Their results must not depend on whether
# the target has fused multiply-add.
target_compile_options(SluiceTensor PRIVATE -O2 -fno-math-errno -ffp-contract=off)
if(SLUICE_ENABLE_SANITIZERS)
  # A sanitizer's checks keep loops from being vectorized, which is no fault.
  set_property(SOURCE Binary.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-pass-failed)
endif()
target_precompile_headers(SluiceTensor PRIVATE <utils/tensor/Tensor.h>)
target_include_directories(SluiceTensor SYSTEM PRIVATE "${SLUICE_DNNL_INCLUDE_DIR}")
