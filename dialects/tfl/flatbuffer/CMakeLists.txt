# The reader and the writer need the schema twice: as classes, and as data to
# reflect on.
set(schema_headers Schema_generated.h Schema_bfbs_generated.h)
add_custom_command(OUTPUT ${schema_headers}
  COMMAND flatbuffers::flatc --cpp --scoped-enums --binary --schema
    --bfbs-gen-embed --no-warnings "${CMAKE_CURRENT_SOURCE_DIR}/Schema.fbs"
  DEPENDS Schema.fbs
  VERBATIM)
add_custom_target(SluiceTFLSchemaGen DEPENDS ${schema_headers})

sluice_library(SluiceTFLFlatBuffer
  BufferPool.cpp
  CallingRegions.cpp
  ElementTypes.cpp
  Options.cpp
  Reader.cpp
  SignatureWriter.cpp
  SubgraphReader.cpp
  SubgraphWriter.cpp
  TensorReader.cpp
  TensorTable.cpp
  TensorWriter.cpp
  Versions.cpp
  Writer.cpp
  Zip.cpp
  PCH SluiceTFLPch
  DEPENDS SluiceTFLSchemaGen
  LINK_LIBS
  SluiceTFLDialect
  flatbuffers::flatbuffers)
