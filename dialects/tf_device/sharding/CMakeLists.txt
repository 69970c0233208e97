sluice_proto_library(SluiceShardingProto Sharding.proto)

sluice_library(SluiceSharding
  Sharding.cpp
  Tiling.cpp
  PCH SluiceTFGraphPch
  DEPENDS
  SluiceShardingProtoGen
  LINK_LIBS
  SluiceShardingProto
  SluiceTFDialect)
