//===- Program.cpp - A module as its callers see it -----------------------===//

#include "passes/interpreter/Program.h"

#include "dialects/tf/ir/TFTypes.h"
#include "dialects/tf/utils/EntryFunction.h"
#include "dialects/tf_saved_model/ir/SavedModelOps.h"
#include "utils/tensor/Npy.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::sluice;
using namespace mlir::tf_saved_model;

/// An index path such as `["scores", 0]` as "scores/0". Empty if there is none.
static std::string getPathName(Attribute path) {
  SmallVector<std::string> parts;
  if (auto array = dyn_cast_if_present<ArrayAttr>(path)) {
    for (Attribute part : array) {
      if (auto text = dyn_cast<StringAttr>(part))
        parts.push_back(text.str());
      else if (auto number = dyn_cast<IntegerAttr>(part))
        parts.push_back(llvm::toString(number.getValue(), 10, /*Signed=*/true));
    }
  }
  return llvm::join(parts, "/");
}

static std::string getArgumentName(func::FuncOp function, unsigned index) {
  return getPathName(function.getArgAttr(index, kIndexPathAttr));
}

static std::string getResultName(func::FuncOp function, unsigned index) {
  return getPathName(function.getResultAttr(index, kIndexPathAttr));
}

EntryPoint::EntryPoint(func::FuncOp function) : function(function) {
  SmallVector<StringRef> exported = getExportedNames(function);
  name = exported.empty() ? function.getName() : exported.front();
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    if (!function.getArgAttr(index, kBoundInputAttr))
      inputs.push_back(index);
  outputs = llvm::to_vector(llvm::seq(function.getNumResults()));

  auto sortByName = [&](SmallVector<unsigned> &indices, auto getName) {
    llvm::sort(indices, [&](unsigned lhs, unsigned rhs) {
      int order = StringRef(getName(function, lhs))
                      .compare_numeric(getName(function, rhs));
      return order != 0 ? order < 0 : lhs < rhs;
    });
  };
  sortByName(inputs, getArgumentName);
  sortByName(outputs, getResultName);
}

Type EntryPoint::getInputType(unsigned index) const {
  return function.getArgumentTypes()[inputs[index]];
}

static std::string describe(StringRef kind, unsigned index, StringRef name) {
  std::string text = (kind + " " + Twine(index)).str();
  return llvm::all_of(name, llvm::isDigit) ? text
                                           : text + " ('" + name.str() + "')";
}

std::string EntryPoint::describeInput(unsigned index) const {
  return describe("input", index, getArgumentName(function, inputs[index]));
}

std::string EntryPoint::describeOutput(unsigned index) const {
  return describe("output", index, getResultName(function, outputs[index]));
}

/// The functions to run before any other, in order.
static SmallVector<func::FuncOp> getInitializers(ModuleOp module) {
  SmallVector<func::FuncOp> initializers = getInitializerFunctions(module);
  // Passes leave this function in place of the session initializer.
  auto converted = module.lookupSymbol<func::FuncOp>("session_initializer");
  if (initializers.empty() && converted && EntryPoint(converted).inputs.empty())
    initializers.push_back(converted);
  return initializers;
}

SmallVector<EntryPoint> sluice::getEntryPoints(ModuleOp module) {
  SmallVector<func::FuncOp> initializers = getInitializers(module);
  SmallVector<EntryPoint> entries;
  for (auto function : module.getOps<func::FuncOp>())
    if (function.isPublic() && !function.isExternal() &&
        !llvm::is_contained(initializers, function))
      entries.emplace_back(function);
  return entries;
}

FailureOr<EntryPoint> sluice::findEntryPoint(ModuleOp module, StringRef name) {
  if (func::FuncOp function = TF::findEntryFunction(module, name))
    return EntryPoint(function);
  return failure();
}

Type sluice::getInputTensorType(Type type) {
  if (tf_type::isResource(type))
    if (TensorType subtype = tf_type::getSingleSubtype(type))
      return subtype;
  return type;
}

RuntimeValue sluice::makeInput(Type type, const Tensor &tensor) {
  if (!tf_type::isResource(type))
    return tensor;
  auto variable = std::make_shared<Variable>();
  variable->value = tensor;
  return variable;
}

FailureOr<SmallVector<Tensor>> sluice::readInputs(const EntryPoint &entry,
                                                  ArrayRef<std::string> paths) {
  Location loc = entry.function.getLoc();
  if (paths.size() != entry.inputs.size()) {
    InFlightDiagnostic error = emitError(loc);
    error << "'" << entry.name << "' takes " << entry.inputs.size()
          << " input(s), but got " << paths.size();
    for (unsigned index = 0; index < entry.inputs.size(); ++index)
      error.attachNote() << entry.describeInput(index) << " has type "
                         << entry.getInputType(index);
    return error;
  }
  SmallVector<Tensor> tensors;
  for (auto [index, path] : llvm::enumerate(paths)) {
    FailureOr<Tensor> tensor = readNpy(path, loc.getContext());
    if (failed(tensor))
      return failure();
    Type type = getInputTensorType(entry.getInputType(index));
    if (!tf_type::isResource(type) && !canHold(type, *tensor))
      return emitError(loc)
             << entry.describeInput(index) << " of '" << entry.name
             << "' has type " << type << ", but " << path << " holds a "
             << tensor->getTypeName() << ": the "
             << (areCompatible(Shape::of(type), tensor->getShape())
                     ? "element type"
                     : "shape")
             << " differs";
    tensors.push_back(*tensor);
  }
  return tensors;
}

Program::Program(ModuleOp module, StringRef assetFolder,
                 Interpreter::Options options)
    : module(module), assetFolder(assetFolder),
      interpreter(std::move(options)) {}

RuntimeValue Program::getBoundInput(Operation *symbol) {
  if (auto global = dyn_cast_if_present<GlobalTensorOp>(symbol))
    return interpreter.getVariable(global.getSymName(), global.getType(),
                                   global.getValueAttr());
  auto asset = dyn_cast_if_present<AssetOp>(symbol);
  if (!asset)
    return {};
  SmallString<128> path;
  if (llvm::sys::path::is_relative(asset.getFilename()))
    path = assetFolder;
  llvm::sys::path::append(path, asset.getFilename());
  return Tensor::scalar(StringAttr::get(module.getContext(), path).getValue());
}

LogicalResult Program::initialize() {
  // A tf.VarHandleOp may name a global tensor that no argument is bound to.
  for (auto global : module.getOps<GlobalTensorOp>())
    (void)getBoundInput(global);
  for (func::FuncOp function : getInitializers(module))
    if (failed(call(EntryPoint(function), {})))
      return failure();
  return success();
}

FailureOr<RuntimeValues> Program::call(const EntryPoint &entry,
                                       ArrayRef<RuntimeValue> inputs) {
  func::FuncOp function = entry.function;
  RuntimeValues arguments(function.getNumArguments());
  for (auto [index, input] : llvm::zip(entry.inputs, inputs))
    arguments[index] = input;
  for (auto [index, argument] : llvm::enumerate(arguments))
    if (auto symbol =
            function.getArgAttrOfType<SymbolRefAttr>(index, kBoundInputAttr))
      argument = getBoundInput(interpreter.lookupSymbol(function, symbol));
  FailureOr<RuntimeValues> results = interpreter.call(function, arguments);
  if (failed(results))
    return failure();
  RuntimeValues outputs;
  for (unsigned index : entry.outputs)
    outputs.push_back((*results)[index]);
  return outputs;
}
