//===- GraphImporter.h - Imports parts of a GraphDef ------------*- C++ -*-===//

#ifndef SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_GRAPHIMPORTER_H
#define SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_GRAPHIMPORTER_H

#include "dialects/tf_executor/graphdef/NodeReader.h"
#include "dialects/tf_executor/graphdef/NodeTable.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringSet.h"

#include <deque>

namespace mlir::tf_proto {

/// Imports subgraphs of a GraphDef, and the functions that they reach. Nothing
/// else of it is parsed.
class GraphImporter {
public:
  struct Options {
    /// Whether to make plain sequences of ops where there are no control flow
    /// nodes, without identities, wrapper calls and hints. Otherwise each node
    /// becomes a node of a `tf_executor.graph`.
    bool simplify = false;
    /// Whether a resource without a `shared_name` gets the name of its node, so
    /// that all subgraphs share it.
    bool nameResources = false;
    /// Whether result types have the shapes that `_output_shapes` recorded.
    bool useRecordedShapes = true;
  };

  /// Tensors are named `node` or `node:index`.
  struct Subgraph {
    SmallVector<std::pair<StringRef, Value>> feeds;
    SmallVector<StringRef> fetches;
    /// Nodes that must run.
    SmallVector<StringRef> targets;
    /// Whether to import the nodes that none of the above needs, too.
    bool keepAllNodes = false;
    /// Exceptions to that.
    SmallVector<StringRef> skipped;
  };

  /// A function of the library, with its attributes filled in.
  struct Function {
    const FunctionDef *def;
    SmallVector<Type> argumentTypes, resultElementTypes;
    /// Null until something refers to the function.
    FlatSymbolRefAttr symbol;
  };

  using Values = SmallVector<Value>;

  GraphImporter(ModuleOp module, Options options);

  /// Indexes the binary `graphDef`, which must outlive the importer.
  LogicalResult open(StringRef graphDef);

  NodeTable &getNodes() { return nodes; }

  /// A symbol name like `name` that nothing else in the module gets.
  StringAttr claimName(StringRef name);

  /// Adds an empty public function named after `name`, with a location of that
  /// name.
  func::FuncOp createFunction(StringRef name);

  /// The type that the graph gives the tensor `name`.
  FailureOr<Type> getTensorType(StringRef name);

  /// Emits a subgraph, and returns the fetched values.
  FailureOr<Values> importSubgraph(OpBuilder &builder,
                                   const Subgraph &subgraph);

  /// Finds the function that `reference` names. Gives null if there is none.
  FailureOr<Function *> lookupFunction(const NameAttrList &reference);

  /// Emits the body of `function`, and returns its results. Calls that are the
  /// only one of their body are inlined too, `inlineDepth` levels down.
  FailureOr<Values> inlineFunction(OpBuilder &builder, const Function &function,
                                   ValueRange arguments, unsigned inlineDepth);

  /// Imports the functions that were referred to so far.
  LogicalResult importReferencedFunctions();

private:
  friend class BodyImporter;

  /// Reads a node whose op is one of TensorFlow's or a function.
  FailureOr<NodeOp> readNode(Location loc, const NodeDef &node);
  /// Adds an empty function with the claimed `name`.
  func::FuncOp appendFunction(StringAttr name);

  // ImportFunctions.cpp

  /// Parses a function, with the attributes that `reference` gives it.
  FailureOr<Function> instantiate(StringRef encoded,
                                  const NameAttrList &reference);
  /// Names `function`, which is then imported along with the others.
  FlatSymbolRefAttr getSymbol(Function &function);
  LogicalResult importFunction(const Function &function);
  LogicalResult importFunctionAttributes(const FunctionDef &def,
                                         func::FuncOp op);

  ModuleOp module;
  Options options;
  std::shared_ptr<google::protobuf::Arena> arena;
  NodeTable nodes;
  AttrReader attrReader;
  std::optional<NodeReader> nodeReader;

  DenseMap<StringRef, StringRef> encodedFunctions, gradients;
  /// By name, and by the values of its attributes if the function has any.
  llvm::StringMap<Function> functions;
  std::deque<const Function *> referencedFunctions;
  llvm::StringSet<> symbolNames;
  bool hasCorruptFunction = false;
};

/// Splits `node:index`. A name without an index stands for the first output.
std::pair<StringRef, unsigned> splitTensorName(StringRef name);

/// Ends `function` with a return of `results`, and sets its type.
void finishFunction(func::FuncOp function, ValueRange results);

/// Records the graph's names for the interface of `function`.
void setEntryNames(func::FuncOp function, ArrayRef<StringRef> inputs,
                   ArrayRef<StringRef> outputs, ArrayRef<StringRef> targets);

} // namespace mlir::tf_proto

#endif // SLUICE_DIALECTS_TF_EXECUTOR_GRAPHDEF_GRAPHIMPORTER_H
