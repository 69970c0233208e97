sluice_proto_library(SluiceTpuProto Tpu.proto
  SluiceGraphProtoGen
  SluiceShardingProtoGen
  LINK_LIBS
  SluiceGraphProto
  SluiceShardingProto)

sluice_generate(SluiceDeviceTpuGen Passes.td
  Passes.h.inc=-gen-pass-decls,-name=Tpu)

sluice_library(SluiceDeviceTpu
  ClusterFormation.cpp
  CompileRequest.cpp
  DeviceAssignment.cpp
  ReplicateCluster.cpp
  Rewrite.cpp
  ShardingIdentification.cpp
  TpuAttributes.cpp
  ValidateInputs.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceDeviceTpuGen
  SluiceGraphProtoGen
  SluiceShardingProtoGen
  SluiceTpuProtoGen
  LINK_LIBS
  SluiceDevicePlacement
  SluiceSharding
  SluiceTpuProto)
