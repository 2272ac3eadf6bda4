#pragma once

#include "engine/model/model.hpp"

#include <QString>

// The few words with which the canvas describes a block or a link.
namespace takt::ui {

/// Such as "3 machines" or "18 ± 6 min".
QString summary_of(const Model& model, const Block& block);
/// 1 where only a run can tell, and 0 in a block without servers.
int servers_of(const Model& model, const Block& block);

/// The icon that the user has chosen; empty for that of its kind.
QString icon_of(const Block& block);
/// Its help, and what other tools call it.
QString search_words(BlockKind kind);
/// A link's caption with the names of its ports, where an end has several.
QString with_ports(const QString& caption, const Model& model, const Link& link, const Block& from, const Block& to);
/// In a random choice; NaN if it is not a plain number.
double weight_of(const Link& link);
/// `weights` is the sum over the links that leave `from`, and `earlier` the one of them before this, or null.
QString caption_of(const Link& link, const Block& from, double weights, const Link* earlier);

} // namespace takt::ui
