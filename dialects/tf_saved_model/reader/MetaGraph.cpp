//===- MetaGraph.cpp - One graph of a SavedModel --------------------------===//

#include "dialects/tf_saved_model/reader/MetaGraph.h"

#include "dialects/tf_executor/graphdef/Protobuf.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <set>

using namespace mlir;
using namespace mlir::tf_proto;
using namespace mlir::tf_saved_model;

/// The binary SavedModel message of `folder`, or null after an error.
static std::unique_ptr<llvm::MemoryBuffer> readMessage(Location loc,
                                                       StringRef folder) {
  std::string path = (folder + "/saved_model.pb").str();
  bool isText = !llvm::sys::fs::exists(path);
  if (isText && !llvm::sys::fs::exists(path += "txt")) {
    emitError(loc, "the folder is no SavedModel: it has no saved_model.pb or "
                   "saved_model.pbtxt");
    return nullptr;
  }
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file) {
    emitError(loc, "cannot read ") << path << ": " << file.getError().message();
    return nullptr;
  }
  if (!isText)
    return std::move(*file);
  SavedModel model;
  if (failed(parseText((*file)->getBuffer(),
                       StringAttr::get(loc.getContext(), path), model,
                       AssetFileDef::descriptor())))
    return nullptr;
  return llvm::MemoryBuffer::getMemBufferCopy(model.SerializeAsString(), path);
}

static std::set<StringRef> getTags(StringRef metaGraph) {
  std::set<StringRef> tags;
  forEachField(getField(metaGraph, MetaGraphDef::kMetaInfoDefFieldNumber),
               [&](int field, StringRef tag) {
                 if (field == MetaInfoDef::kTagsFieldNumber)
                   tags.insert(tag);
               });
  return tags;
}

static FailureOr<StringRef> chooseGraph(Location loc,
                                        ArrayRef<StringRef> graphs,
                                        ArrayRef<std::string> tags) {
  if (tags.empty() && graphs.size() == 1)
    return graphs.front();
  std::set<StringRef> wanted(tags.begin(), tags.end());
  if (wanted.empty())
    wanted.insert("serve");
  SmallVector<std::string> offered;
  for (StringRef graph : graphs) {
    if (getTags(graph) == wanted)
      return graph;
    offered.push_back("'" + llvm::join(getTags(graph), ",") + "'");
  }
  return emitError(loc, "the model has no graph with the tags '")
         << llvm::join(wanted, ",") << "'; --tf-savedmodel-tags can choose "
         << llvm::join(offered, " or ");
}

/// TensorFlow 1 keeps the assets and the init op in collections.
static bool readCollection(StringRef encoded, MetaGraph &graph) {
  StringRef key = getField(encoded, CollectionEntry::kKeyFieldNumber);
  bool isAssets = key == "saved_model_assets";
  if (!isAssets && key != "saved_model_main_op" &&
      (key != "legacy_init_op" || !graph.initOp.empty()))
    return true;
  CollectionEntry entry;
  if (!decode(encoded, entry))
    return false;
  if (!isAssets && !entry.value().node_list().value().empty())
    graph.initOp = entry.value().node_list().value(0);
  return llvm::all_of(entry.value().any_list().value(), [&](const auto &asset) {
    return decode(asset.value(), graph.assets.emplace_back());
  });
}

static bool readParts(StringRef encoded, MetaGraph &graph) {
  bool isValid = true;
  std::vector<AssetFileDef> assets;
  auto readField = [&](int field, StringRef bytes) {
    SignatureEntry signature;
    switch (field) {
    case MetaGraphDef::kMetaInfoDefFieldNumber:
      graph.opList = getField(bytes, MetaInfoDef::kStrippedOpListFieldNumber);
      break;
    case MetaGraphDef::kGraphDefFieldNumber:
      graph.graphDef = bytes;
      break;
    case MetaGraphDef::kObjectGraphDefFieldNumber:
      graph.objectGraph = bytes;
      break;
    case MetaGraphDef::kSaverDefFieldNumber:
      isValid &= decode(bytes, graph.saver);
      break;
    case MetaGraphDef::kCollectionDefFieldNumber:
      isValid &= readCollection(bytes, graph);
      break;
    case MetaGraphDef::kAssetFileDefFieldNumber:
      isValid &= decode(bytes, assets.emplace_back());
      break;
    case MetaGraphDef::kSignatureDefFieldNumber:
      isValid &= decode(bytes, signature) && !signature.key().empty();
      graph.signatures[signature.key()] = signature.value();
    }
  };
  if (!forEachField(encoded, readField) || !isValid)
    return false;

  // The newer places of these two outrank the collections.
  if (!assets.empty())
    graph.assets = std::move(assets);
  const std::string initKey = "__saved_model_init_op";
  if (auto init = graph.signatures.extract(initKey))
    if (const TensorInfo *op = lookup(init.mapped().outputs(), initKey))
      graph.initOp = op->name();
  graph.signatures.erase("__saved_model_train_op");
  return true;
}

FailureOr<MetaGraph> MetaGraph::read(Location loc, StringRef folder,
                                     ArrayRef<std::string> tags) {
  MetaGraph graph{readMessage(loc, folder)};
  if (!graph.storage)
    return failure();
  auto reportDamage = [&] {
    return emitError(loc) << graph.storage->getBufferIdentifier()
                          << " is truncated or corrupt";
  };
  SmallVector<StringRef> graphs;
  auto addGraph = [&](int field, StringRef bytes) {
    if (field == SavedModel::kMetaGraphsFieldNumber)
      graphs.push_back(bytes);
  };
  if (!forEachField(graph.storage->getBuffer(), addGraph) || graphs.empty())
    return reportDamage();
  FailureOr<StringRef> chosen = chooseGraph(loc, graphs, tags);
  if (failed(chosen))
    return failure();
  if (!readParts(*chosen, graph))
    return reportDamage();
  return graph;
}
