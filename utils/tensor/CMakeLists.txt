sluice_library(SluiceTensor
  Tensor.cpp
  LINK_LIBS
  SluiceShape)
