//===- DeviceAssignment.cpp - Which TPU runs which replica ----------------===//

#include "dialects/tf_device/transforms/tpu/DeviceAssignment.h"

#include "dialects/tf/ir/AttributeNames.h"
#include "dialects/tf_device/transforms/tpu/Tpu.pb.h"
#include "dialects/tf_device/transforms/tpu/TpuAttributes.h"
#include "llvm/Support/Regex.h"
#include <map>

using namespace mlir;
using namespace mlir::tf_device;

/// A core's place is its chip's x, y and z, and its index on the chip.
constexpr int kMeshRank = 4;

namespace {
/// A process, with its CPU and its TPUs by their index.
struct Task {
  std::string host;
  SmallVector<std::pair<unsigned, std::string>> tpus;
};
} // namespace

/// The tasks that have a TPU system, in order, each with its TPUs in order.
static FailureOr<SmallVector<Task>> findTasks(Operation *cluster) {
  auto module = cluster->getParentOfType<ModuleOp>();
  SmallVector<StringAttr> names;
  if (auto list = module->getAttrOfType<ArrayAttr>(TF::kDevicesAttr))
    for (Attribute name : list)
      names.push_back(dyn_cast<StringAttr>(name));
  else if (auto dictionary =
               module->getAttrOfType<DictionaryAttr>(TF::kDevicesAttr))
    for (NamedAttribute entry : dictionary)
      names.push_back(entry.getName());
  else if (module->hasAttr(TF::kDevicesAttr))
    return module.emitOpError("needs a list of its devices in 'tf.devices'");

  llvm::Regex form("^(/job:([^/]+)/replica:([0-9]+)/task:([0-9]+))/"
                   "device:([A-Za-z_]+):([0-9]+)$");
  std::map<std::tuple<StringRef, unsigned, unsigned>, Task> all;
  for (StringAttr name : names) {
    enum Group { Prefix = 1, Job, Replica, TaskIndex, Kind, Index };
    SmallVector<StringRef> parts;
    unsigned replica = 0, task = 0, index = 0;
    if (!name || !form.match(name, &parts) ||
        parts[Replica].getAsInteger(10, replica) ||
        parts[TaskIndex].getAsInteger(10, task) ||
        parts[Index].getAsInteger(10, index))
      return module.emitOpError(
          "has an entry in 'tf.devices' that is not the full name of a device");
    if (parts[Kind] == "TPU_SYSTEM")
      all[{parts[Job], replica, task}].host =
          (parts[Prefix] + "/device:CPU:0").str();
    else if (parts[Kind] == "TPU")
      all[{parts[Job], replica, task}].tpus.emplace_back(index, name.str());
  }
  std::erase_if(all,
                [](const auto &entry) { return entry.second.host.empty(); });
  if (all.empty())
    return cluster->emitOpError(
        "needs a TPU_SYSTEM among the module's devices");
  SmallVector<Task> tasks;
  for (auto &[key, task] : all) {
    if (std::get<0>(key) != std::get<0>(all.begin()->first) ||
        task.tpus.size() != all.begin()->second.tpus.size())
      return cluster->emitOpError("needs the module's TPU systems to be in one "
                                  "job, with equally many TPUs");
    llvm::sort(task.tpus);
    tasks.push_back(task);
  }
  return tasks;
}

/// The index of the core at `place`, or nothing if that is outside `mesh`.
static std::optional<int64_t> locate(ArrayRef<int64_t> place,
                                     ArrayRef<int64_t> mesh) {
  int64_t id = 0;
  // From the slowest axis to the fastest: z, y, x, and the core of a chip.
  for (int axis : {2, 1, 0, 3})
    if (place[axis] < 0 || place[axis] >= mesh[axis] ||
        llvm::MulOverflow(id, mesh[axis], id) ||
        llvm::AddOverflow(id, place[axis], id))
      return std::nullopt;
  return id;
}

/// Parses `bytes` into `topology`, which must have the TPUs of `tasks`.
static LogicalResult readTopology(Operation *cluster, StringRef bytes,
                                  ArrayRef<Task> tasks,
                                  proto::Topology &topology) {
  int64_t numTpus = std::ssize(tasks) * std::ssize(tasks.front().tpus);
  if (!topology.ParseFromString(bytes.str()) ||
      topology.mesh_shape_size() != kMeshRank)
    return cluster->emitOpError(
        "has a 'topology' that does not describe a mesh of rank 4");
  if (topology.num_tasks() != std::ssize(tasks) ||
      topology.num_tpu_devices_per_task() != std::ssize(tasks.front().tpus) ||
      topology.device_coordinates_size() != numTpus * kMeshRank)
    return cluster->emitOpError(
               "has a 'topology' that does not fit the module's ")
           << tasks.size() << " tasks and " << numTpus << " TPUs";
  return success();
}

/// Gives each replica the `numCores` of `cores` that are at its `places`.
static LogicalResult assignByPlace(Operation *cluster,
                                   const proto::Topology &topology,
                                   MutableArrayRef<TpuCore> cores,
                                   ArrayRef<int64_t> places, int64_t numCores,
                                   DeviceAssignment &assignment) {
  auto mesh = llvm::to_vector_of<int64_t>(topology.mesh_shape());
  auto coordinates = llvm::to_vector_of<int64_t>(topology.device_coordinates());
  std::map<int64_t, TpuCore> freeCores;
  for (auto [index, core] : llvm::enumerate(cores)) {
    core.id =
        locate(ArrayRef(coordinates).slice(index * kMeshRank, kMeshRank), mesh);
    if (!core.id || !freeCores.emplace(*core.id, core).second)
      return cluster->emitOpError("has a 'topology' that gives ")
             << core.device << " no place of its own in the mesh";
  }
  int64_t numReplicas = std::ssize(places) / (numCores * kMeshRank);
  assignment.replicas.resize(numReplicas);
  for (int64_t index = 0; index < numReplicas * numCores; ++index) {
    auto core = freeCores.extract(
        locate(places.slice(index * kMeshRank, kMeshRank), mesh).value_or(-1));
    if (!core)
      return cluster->emitOpError("assigns core ")
             << index % numCores << " of replica " << index / numCores
             << " to a place that has no free TPU";
    assignment.replicas[index / numCores].push_back(core.mapped());
  }
  return success();
}

FailureOr<DeviceAssignment> tf_device::assignDevices(Operation *cluster,
                                                     int64_t numReplicas,
                                                     int64_t numCores) {
  FailureOr<SmallVector<Task>> tasks = findTasks(cluster);
  if (failed(tasks))
    return failure();
  auto bytes = getRequiredAttr<StringAttr>(cluster, "topology", "a string");
  auto placesAttr =
      bytes
          ? getRequiredAttr<ArrayAttr>(cluster, "device_assignment", "an array")
          : nullptr;
  if (!placesAttr)
    return failure();
  if (!llvm::all_of(placesAttr, llvm::IsaPred<IntegerAttr>))
    return cluster->emitOpError("needs 'device_assignment' to hold integers");
  auto places = llvm::map_to_vector(
      placesAttr.getAsValueRange<IntegerAttr>(),
      [](const APInt &number) { return number.getSExtValue(); });

  SmallVector<TpuCore> cores;
  for (const Task &task : *tasks)
    for (const auto &[index, name] : task.tpus)
      cores.push_back({name, task.host});
  DeviceAssignment assignment{tasks->front().host};
  if (bytes.empty()) {
    if (!places.empty() || numCores != 1 || cores.empty() ||
        (numReplicas != 1 && numReplicas != std::ssize(cores)))
      return cluster->emitOpError(
                 "has no topology, so it needs no device assignment, one core "
                 "for each replica, and one replica or one on each of the ")
             << cores.size() << " TPUs";
    for (const TpuCore &core : ArrayRef(cores).take_front(numReplicas))
      assignment.replicas.push_back({core});
    return assignment;
  }

  proto::Topology topology;
  if (failed(readTopology(cluster, bytes, *tasks, topology)))
    return failure();
  if (numCores > std::ssize(cores) ||
      std::ssize(places) != numReplicas * numCores * kMeshRank)
    return cluster->emitOpError(
        "needs 4 numbers in 'device_assignment' for each core of each replica");
  if (failed(assignByPlace(cluster, topology, cores, places, numCores,
                           assignment)))
    return failure();
  return assignment;
}
