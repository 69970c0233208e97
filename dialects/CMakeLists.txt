# For code that works on whole TensorFlow programs.
sluice_precompiled_header(SluiceTFGraphPch
  dialects/tf/ir/TFOps.h
  dialects/tf_device/ir/DeviceOps.h
  dialects/tf_executor/ir/ExecutorOps.h
  dialects/tf_saved_model/ir/SavedModelOps.h
  DEPENDS SluiceTFOpsGen SluiceTFTypesGen SluiceDeviceIncGen SluiceExecutorIncGen
  SluiceSavedModelIncGen)

add_subdirectory(interfaces)
add_subdirectory(tf)
add_subdirectory(tf_device)
add_subdirectory(tf_executor)
add_subdirectory(tf_saved_model)
add_subdirectory(ml_program)
add_subdirectory(quantfork)
add_subdirectory(stablehlo)
add_subdirectory(tfl)
