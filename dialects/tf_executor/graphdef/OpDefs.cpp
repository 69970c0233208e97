//===- OpDefs.cpp - Registers custom ops ----------------------------------===//

#include "dialects/tf/ir/TFDialect.h"
#include "dialects/tf_executor/graphdef/AttrValues.h"
#include "dialects/tf_executor/graphdef/NodeDefs.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace mlir::tf_proto;
using TF::AttrKind;

static std::optional<AttrKind> parseKind(StringRef type) {
  return llvm::StringSwitch<std::optional<AttrKind>>(type)
      .Case("bool", AttrKind::Bool)
      .Case("float", AttrKind::Float)
      .Case("func", AttrKind::Func)
      .Case("int", AttrKind::Int)
      .Case("shape", AttrKind::Shape)
      .Case("string", AttrKind::String)
      .Case("tensor", AttrKind::Tensor)
      .Case("type", AttrKind::Type)
      .Default(std::nullopt);
}

static LogicalResult readArgs(Location loc, const Repeated<ArgDef> &defs,
                              MutableArrayRef<TF::AttrSignature> attrs,
                              SmallVectorImpl<TF::ArgSignature> &args) {
  // Marks the attribute that an argument names, if any, as derived from it.
  auto claim = [&](StringRef name, AttrKind kind, bool isList) {
    for (TF::AttrSignature &attr : attrs)
      if (attr.name == name && attr.kind == kind && attr.isList == isList)
        return attr.isDerived = true;
    return name.empty();
  };
  for (const ArgDef &def : defs) {
    bool hasType =
        def.type() > DT_INVALID && def.type() < tf_type::kNumDataTypes;
    int numTypes =
        hasType + !def.type_attr().empty() + !def.type_list_attr().empty();
    if (numTypes != 1 ||
        !claim(def.type_attr(), AttrKind::Type, /*isList=*/false) ||
        !claim(def.type_list_attr(), AttrKind::Type, /*isList=*/true) ||
        !claim(def.number_attr(), AttrKind::Int, /*isList=*/false))
      return emitError(loc, "the argument '")
             << def.name() << "' needs one type, and may name only attributes "
             << "that the op declares with the right kind";
    args.push_back({def.name(), tf_type::DataType(def.type()), def.type_attr(),
                    def.number_attr(), def.type_list_attr(), def.is_ref()});
  }
  return success();
}

static LogicalResult registerOp(const OpDef &def,
                                TF::TensorFlowDialect &dialect) {
  Location loc =
      NameLoc::get(StringAttr::get(dialect.getContext(), def.name()));
  if (def.name().empty())
    return emitError(loc, "an OpDef needs a name");
  if (TF::lookupInOpRegistry(def.name()))
    return emitError(loc, "a custom op cannot replace one of TensorFlow's");

  std::vector<std::string> defaults(def.attr_size());
  SmallVector<TF::AttrSignature> attrs;
  for (auto [attr, defaultText] : llvm::zip(def.attr(), defaults)) {
    StringRef type = attr.type();
    bool isList = type.consume_front("list(") && type.consume_back(")");
    std::optional<AttrKind> kind = parseKind(type);
    if (!kind || attr.name().empty())
      return emitError(loc, "the attribute '")
             << attr.name() << "' has the unknown type '" << attr.type() << "'";
    if (attr.has_default_value()) {
      FailureOr<Attribute> value = AttrReader().read(loc, attr.default_value());
      if (failed(value))
        return failure();
      llvm::raw_string_ostream(defaultText) << *value;
    }
    attrs.push_back(
        {attr.name(), *kind, isList, /*isDerived=*/false, defaultText});
  }

  SmallVector<TF::ArgSignature> inputs, outputs;
  if (failed(readArgs(loc, def.input_arg(), attrs, inputs)) ||
      failed(readArgs(loc, def.output_arg(), attrs, outputs)))
    return failure();
  dialect.addCustomOp({def.name(), inputs, outputs, attrs, def.is_stateful()});
  return success();
}

LogicalResult tf_executor::registerCustomOps(StringRef text, StringRef origin,
                                             MLIRContext *context) {
  OpList list;
  google::protobuf::Message *message = &list;
  // An OpDef has no field `op`.
  if (!llvm::Regex("^[^#\"']*op[[:space:]]*:?[[:space:]]*[{<]",
                   llvm::Regex::Newline)
           .match(text))
    message = list.add_op();
  if (failed(parseText(text, StringAttr::get(context, origin), *message)))
    return failure();
  auto &dialect = *context->getOrLoadDialect<TF::TensorFlowDialect>();
  return success(llvm::all_of(list.op(), [&](const OpDef &def) {
    return succeeded(registerOp(def, dialect));
  }));
}

LogicalResult tf_executor::registerMissingOps(StringRef opList,
                                              MLIRContext *context) {
  auto &dialect = *context->getOrLoadDialect<TF::TensorFlowDialect>();
  LogicalResult result = success();
  forEachField(opList, [&](int, StringRef encoded) {
    OpDef def;
    if (succeeded(result) &&
        !dialect.lookupSignature(getField(encoded, OpDef::kNameFieldNumber)) &&
        decode(encoded, def))
      result = registerOp(def, dialect);
  });
  return result;
}
