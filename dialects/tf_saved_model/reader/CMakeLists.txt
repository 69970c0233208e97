sluice_proto_library(SluiceSavedModelProto SavedModel.proto
  LINK_LIBS
  SluiceGraphProto)

sluice_library(SluiceSavedModelReader
  Checkpoint.cpp
  CheckpointSlices.cpp
  MetaGraph.cpp
  ObjectGraph.cpp
  ReferenceVariables.cpp
  SavedModelReader.cpp
  Variables.cpp
  PCH SluiceGraphDefPch
  LINK_LIBS
  SluiceGraphDef
  SluiceSavedModelDialect
  SluiceSavedModelProto
  SluiceTFSignatures
  ${SLUICE_ISAL_LIBRARY}
  ${SLUICE_LEVELDB_LIBRARY})
target_include_directories(SluiceSavedModelReader SYSTEM PRIVATE
  ${SLUICE_ISAL_INCLUDE_DIR} ${SLUICE_LEVELDB_INCLUDE_DIR})
