sluice_proto_library(SluiceGraphProto Graph.proto)

sluice_precompiled_header(SluiceGraphDefPch
  dialects/tf_executor/graphdef/Graph.pb.h
  dialects/tf/ir/TFOps.h
  dialects/tf_executor/ir/ExecutorOps.h
  DEPENDS SluiceGraphProtoGen SluiceTFOpsGen SluiceTFTypesGen SluiceExecutorIncGen)

sluice_library(SluiceGraphDef
  AttrValues.cpp
  BodyExporter.cpp
  BodyImporter.cpp
  EmitNodes.cpp
  GraphDefReader.cpp
  GraphDefWriter.cpp
  GraphImporter.cpp
  ImportFunctions.cpp
  NodeDefs.cpp
  NodeReader.cpp
  NodeTable.cpp
  NodeWriter.cpp
  OpDefs.cpp
  Protobuf.cpp
  Tensors.cpp
  PCH SluiceGraphDefPch
  LINK_LIBS
  SluiceExecutorTransforms
  SluiceGraphProto
  SluiceInterfaces
  SluiceTFDialect
  SluiceTFEntryFunction)
