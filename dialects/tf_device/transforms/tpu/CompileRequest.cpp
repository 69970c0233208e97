//===- CompileRequest.cpp - What the TPU compiler is given ----------------===//

#include "dialects/tf_device/transforms/tpu/CompileRequest.h"

#include "dialects/interfaces/Symbols.h"
#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf/ir/DataType.h"
#include "dialects/tf_device/transforms/tpu/Tpu.pb.h"
#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"
#include <google/protobuf/text_format.h>

using namespace mlir;
using namespace mlir::tf_device;
using proto::CompileMetadata;

static LogicalResult readShardings(Operation *call, StringRef name,
                                   TypeRange types, int64_t numCores,
                                   SmallVectorImpl<Sharding> &shardings) {
  auto list = getRequiredAttr<ArrayAttr>(call, name, "an array");
  if (!list)
    return failure();
  if (list.size() != types.size())
    return call->emitOpError("needs ") << types.size() << " entries in '"
                                       << name << "', but has " << list.size();
  for (auto [index, entry, type] : llvm::enumerate(list, types)) {
    auto fail = [&] {
      return call->emitOpError("has an entry ")
             << index << " in '" << name << "' that ";
    };
    auto bytes = dyn_cast<StringAttr>(entry);
    std::optional<Sharding> sharding =
        bytes ? Sharding::parse(bytes) : std::nullopt;
    if (!sharding)
      return fail() << "is not a sharding";
    shardings.push_back(*sharding);
    if (numCores == 1)
      continue;
    if (sharding->kind != Sharding::Kind::Replicated && sharding->cores.empty())
      return fail() << "is not replicated, maximal or tiled";
    if (!getTileType(type, *sharding))
      return fail() << "does not divide " << type << " into tiles";
    llvm::SmallDenseSet<int64_t> seen;
    bool isEachOwn = llvm::all_of(sharding->cores, [&](int64_t core) {
      return core >= 0 && core < numCores && seen.insert(core).second;
    });
    if (!isEachOwn || (sharding->kind == Sharding::Kind::Tiled &&
                       std::ssize(sharding->cores) != numCores))
      return fail() << "does not fit the " << numCores << " cores of a replica";
  }
  return success();
}

FailureOr<CompileRequest> CompileRequest::read(ClusterFuncOp call) {
  auto numCores =
      getRequiredAttr<IntegerAttr>(call, kNumCoresAttr, "an integer");
  if (!numCores)
    return failure();
  int64_t count = numCores.getValue().getSExtValue();
  if (count < 1)
    return call.emitOpError("needs at least one core for each replica");
  auto replicate = call->getParentOfType<ReplicateOp>();
  FailureOr<DeviceAssignment> devices =
      assignDevices(call, replicate ? replicate.getN() : 1, count);
  if (failed(devices))
    return failure();
  CompileRequest request{std::move(*devices)};
  if (failed(readShardings(call, kInputShardingsAttr, call.getOperandTypes(),
                           count, request.inputs)) ||
      failed(readShardings(call, kOutputShardingsAttr, call.getResultTypes(),
                           count, request.outputs)))
    return failure();
  return request;
}

static LogicalResult describeArgument(Type type,
                                      CompileMetadata::Argument &argument) {
  auto tensor = dyn_cast<TensorType>(type);
  tf_type::DataType dataType =
      tensor ? tf_type::getDataType(tensor.getElementType())
             : tf_type::DataType::Invalid;
  if (dataType == tf_type::DataType::Invalid)
    return failure();
  argument.set_dtype(static_cast<tf_proto::DataType>(dataType));
  argument.set_kind(tf_type::isResource(type)
                        ? CompileMetadata::Argument::VARIABLE
                        : CompileMetadata::Argument::PARAMETER);
  argument.mutable_shape()->set_unknown_rank(!tensor.hasRank());
  if (tensor.hasRank())
    for (int64_t size : tensor.getShape())
      argument.mutable_shape()->add_dim()->set_size(
          ShapedType::isDynamic(size) ? -1 : size);
  return success();
}

static void describeDevices(const CompileRequest &request,
                            proto::DeviceAssignment &assignment) {
  assignment.set_replica_count(
      static_cast<int32_t>(request.devices.replicas.size()));
  assignment.set_computation_count(static_cast<int32_t>(request.getNumCores()));
  for (int64_t core = 0; core < request.getNumCores(); ++core) {
    auto *computation = assignment.add_computation_devices();
    for (const auto &replica : request.devices.replicas)
      computation->add_replica_device_ids(replica[core].id.value_or(0));
  }
}

FailureOr<std::string> tf_device::writeMetadata(ClusterFuncOp call,
                                                func::FuncOp callee,
                                                const CompileRequest &request,
                                                bool asText) {
  CompileMetadata metadata;
  auto markerName =
      getRequiredAttr<StringAttr>(call, "step_marker_location", "a string");
  auto useSpmd =
      markerName ? getRequiredAttr<BoolAttr>(call, kUseSpmdAttr, "a Boolean")
                 : nullptr;
  if (!useSpmd)
    return failure();
  CompileMetadata::StepMarker marker = CompileMetadata::STEP_MARK_AT_ENTRY;
  if (!markerName.empty() &&
      !CompileMetadata::StepMarker_Parse(markerName.str(), &marker))
    return call.emitOpError("has the unknown 'step_marker_location' ")
           << markerName;
  metadata.set_step_marker_location(marker);
  metadata.set_use_spmd_for_xla_partitioning(useSpmd.getValue());
  metadata.set_num_replicas(
      static_cast<int32_t>(request.devices.replicas.size()));
  metadata.set_num_cores_per_replica(
      static_cast<int32_t>(request.getNumCores()));
  if (auto options =
          call->getAttrOfType<StringAttr>("tpu_compile_options_proto"))
    metadata.set_compile_options(options.str());

  auto dynamic = call->getAttrOfType<ArrayAttr>("_dynamic_arg_index");
  for (auto [index, sharding] : llvm::enumerate(request.inputs)) {
    CompileMetadata::Argument &argument = *metadata.add_args();
    if (Type type = call.getOperand(index).getType();
        failed(describeArgument(type, argument)))
      return call.emitOpError("has an operand of type ")
             << type << ", which TensorFlow lacks";
    sharding.write(*argument.mutable_sharding());
    auto isShared = callee.getArgAttrOfType<BoolAttr>(
        index, "mhlo.is_same_data_across_replicas");
    argument.set_is_same_data_across_replicas(isShared && isShared.getValue());
    argument.add_is_bounded_dynamic_dim(
        dynamic && llvm::any_of(dynamic, [&](Attribute entry) {
          return isa<IntegerAttr>(entry) &&
                 cast<IntegerAttr>(entry).getValue() == index;
        }));
  }
  for (const Sharding &sharding : request.outputs)
    sharding.write(*metadata.add_retvals()->mutable_sharding());

  if (request.devices.replicas.front().front().id)
    describeDevices(request, *metadata.mutable_device_assignment());
  if (!asText)
    return metadata.SerializeAsString();
  std::string text;
  google::protobuf::TextFormat::PrintToString(metadata, &text);
  return text;
}

std::string tf_device::writeModule(func::FuncOp callee,
                                   const SymbolTable &symbols) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(callee.getLoc());
  if (Attribute versions = symbols.getOp()->getAttr(TF::kVersionsAttr))
    (*module)->setAttr(TF::kVersionsAttr, versions);
  func::FuncOp main = callee.clone();
  main.setName("main");
  main.setPublic();
  module->push_back(main);

  DenseSet<Operation *> seen;
  SmallVector<Operation *> pending;
  auto addCallees = [&](Operation *function) {
    sluice::forEachSymbolUse(function, [&](Operation *, SymbolRefAttr name) {
      if (Operation *other = symbols.lookup(name.getRootReference());
          other && seen.insert(other).second)
        pending.push_back(other);
    });
  };
  for (addCallees(main); !pending.empty();) {
    Operation *copy = pending.pop_back_val()->clone();
    SymbolTable::setSymbolVisibility(copy, SymbolTable::Visibility::Private);
    module->push_back(copy);
    addCallees(copy);
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  module->print(stream, OpPrintingFlags().assumeVerified());
  return text;
}
