sluice_generate(SluiceTFTypesGen TFTypes.td
  TFTypeDialect.h.inc=-gen-dialect-decls,-dialect=tf_type
  TFTypeDialect.cpp.inc=-gen-dialect-defs,-dialect=tf_type
  TFTypes.h.inc=-gen-typedef-decls,-typedefs-dialect=tf_type
  TFTypes.cpp.inc=-gen-typedef-defs,-typedefs-dialect=tf_type
  TFAttributes.h.inc=-gen-attrdef-decls,-attrdefs-dialect=tf_type
  TFAttributes.cpp.inc=-gen-attrdef-defs,-attrdefs-dialect=tf_type)

sluice_library(SluiceTFTypes
  DataType.cpp
  OpRegistry.cpp
  TFAttributes.cpp
  TFTypes.cpp
  TypeRelations.cpp
  DEPENDS SluiceTFTypesGen)

sluice_generate(SluiceTFOpsGen TFBase.td
  TFDialect.h.inc=-gen-dialect-decls
  TFDialect.cpp.inc=-gen-dialect-defs)
sluice_op_shards(SluiceTFOpsGen TFOps.td 4 TFOpsShard.inc shards)
sluice_precompiled_header(SluiceTFPch dialects/tf/ir/TFOps.h
  DEPENDS SluiceTFOpsGen SluiceTFTypesGen)

sluice_generate(SluiceTFCanonicalizeGen canonicalize/Canonicalize.td
  canonicalize/Canonicalize.inc=-gen-rewriters)

sluice_proto_library(SluiceXlaData XlaData.proto)

sluice_library(SluiceTFDialect
  ${shards}
  Builders.cpp
  InheritingPatterns.cpp
  OpAttributes.cpp
  TFDialect.cpp
  TFOps.cpp
  TFTraits.cpp
  XlaAttributes.cpp
  canonicalize/Canonicalize.cpp
  canonicalize/ControlFlow.cpp
  canonicalize/Folders.cpp
  canonicalize/Hoisting.cpp
  shapes/Accelerator.cpp
  shapes/Indexing.cpp
  shapes/Math.cpp
  shapes/Movement.cpp
  shapes/NeuralNet.cpp
  shapes/ShapeValues.cpp
  shapes/State.cpp
  verifiers/Attributes.cpp
  verifiers/ControlFlow.cpp
  PCH SluiceTFPch
  DEPENDS SluiceTFOpsGen SluiceTFCanonicalizeGen SluiceXlaDataGen
  LINK_LIBS
  SluiceInterfaces
  SluicePatterns
  SluiceTFTypes
  SluiceXlaData)
