//===- AccessHistory.cpp - The latest accesses to each resource -----------===//

#include "dialects/tf/analysis/AccessHistory.h"

using namespace mlir;
using namespace mlir::TF;
using Positions = AccessHistory::Positions;

static Positions sortUnique(Positions positions) {
  llvm::sort(positions);
  positions.erase(llvm::unique(positions), positions.end());
  return positions;
}

static void appendFrom(Positions &to, const Positions &from, unsigned start) {
  llvm::copy_if(from, std::back_inserter(to),
                [&](unsigned position) { return position >= start; });
}

void Accesses::add(const Accesses &other) {
  for (auto [resource, isWrite] : other.resources)
    resources[resource] |= isWrite;
  for (auto [channel, isWrite] : other.channels)
    channels[channel] |= isWrite;
  readsAny |= other.readsAny;
  writesAny |= other.writesAny;
}

void AccessHistory::Latest::record(unsigned position, bool isWrite) {
  if (isWrite)
    *this = {{position}, {}};
  else
    reads.push_back(position);
}

void AccessHistory::Latest::join(const Latest &branch, unsigned start) {
  if (!branch.writes.empty() && branch.writes.back() >= start) {
    auto isOld = [&](unsigned position) { return position < start; };
    llvm::erase_if(writes, isOld);
    llvm::erase_if(reads, isOld);
  }
  appendFrom(writes, branch.writes, start);
  appendFrom(reads, branch.reads, start);
  // One branch's reads do not follow another's writes.
  if (!reads.empty())
    appendFrom(reads, writes, start);
  reads = sortUnique(std::move(reads));
}

Positions AccessHistory::getFrontier(bool withChannels) const {
  Positions frontier;
  size_t numFollowed = 0;
  for (const auto &[resource, latest] : resources) {
    frontier.append(latest.getLast());
    numFollowed = std::max(numFollowed, latest.numReadsOfAny);
  }
  llvm::append_range(frontier, ArrayRef(any.reads).drop_front(numFollowed));
  if (frontier.empty())
    frontier = any.writes;
  if (withChannels)
    for (const auto &[channel, latest] : channels)
      frontier.append(latest.getLast());
  return sortUnique(std::move(frontier));
}

Positions AccessHistory::append(unsigned position, const Accesses &accesses) {
  Positions earlier;
  if (accesses.writesAny) {
    earlier = getFrontier(/*withChannels=*/false);
    resources = {};
    any.record(position, /*isWrite=*/true);
  } else if (accesses.readsAny || !accesses.resources.empty()) {
    if (accesses.readsAny)
      for (const auto &[resource, latest] : resources)
        earlier.append(latest.writes);
    std::optional<size_t> numFollowed;
    for (auto [resource, isWrite] : accesses.resources) {
      Latest &latest = resources[resource];
      earlier.append(isWrite ? latest.getLast() : latest.writes);
      if (isWrite)
        numFollowed = std::max(numFollowed.value_or(0), latest.numReadsOfAny);
      latest.record(position, isWrite);
      if (isWrite)
        latest.numReadsOfAny = any.reads.size();
    }
    if (numFollowed)
      llvm::append_range(earlier, ArrayRef(any.reads).drop_front(*numFollowed));
    if (earlier.empty())
      earlier = any.writes;
    if (accesses.readsAny)
      any.record(position, /*isWrite=*/false);
  }
  for (auto [channel, isWrite] : accesses.channels) {
    earlier.append(isWrite ? channels[channel].getLast()
                           : channels[channel].writes);
    channels[channel].record(position, isWrite);
  }
  return sortUnique(std::move(earlier));
}

void AccessHistory::join(ArrayRef<AccessHistory> branches, unsigned start) {
  Positions frontier;
  bool writesAny = false;
  for (const AccessHistory &branch : branches) {
    writesAny |=
        !branch.any.writes.empty() && branch.any.writes.back() >= start;
    appendFrom(frontier, branch.getFrontier(/*withChannels=*/false), start);
    appendFrom(any.reads, branch.any.reads, start);
    for (const auto &[resource, latest] : branch.resources)
      resources[resource].join(latest, start);
    for (const auto &[channel, latest] : branch.channels)
      channels[channel].join(latest, start);
  }
  if (writesAny) {
    resources = {};
    any = {std::move(frontier), {}};
  }
}
