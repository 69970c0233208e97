sluice_generate(SluiceTFCollectionTransformsGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Collection)

sluice_library(SluiceTFCollectionTransforms
  Buffers.cpp
  Decomposer.cpp
  Stacks.cpp
  TensorArrays.cpp
  TensorLists.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceTFCollectionTransformsGen
  LINK_LIBS
  SluiceTFResourceTransforms)
