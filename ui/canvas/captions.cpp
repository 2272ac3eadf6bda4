#include "ui/canvas/captions.hpp"

#include "engine/model/kinds.hpp"
#include "ui/style/text.hpp"

#include <QFileInfo>
#include <QRegularExpression>

#include <charconv>
#include <cmath>

namespace takt::ui {
namespace {

double plain_number(std::string_view text) {
    double number = NAN;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return end == text.end() ? number : NAN;
}

double plain_share(std::string_view text) {
    return text.ends_with('%') ? plain_number(text.substr(0, text.find_last_not_of(" %") + 1)) / 100
                               : plain_number(text);
}

QString timed(std::string_view time, const Model& model) {
    const bool ends_in_number = !time.empty() && time.back() >= '0' && time.back() <= '9';
    return qt(time).replace("+-", "±") + (ends_in_number ? ' ' + qt(symbol(model.unit)) : QString());
}

QString rate_text(std::string_view rate, const Model& model) {
    return std::isnan(plain_number(rate)) ? "rate " + qt(rate) : qt(rate) + " per " + qt(symbol(model.unit));
}

/// A parameter's value in place of its name.
std::string_view resolved(std::string_view text, const Model& model) {
    const std::string& value = model.parameters[text].text;
    return value.empty() ? text : value;
}

QString choice_label(const Block& block, std::string_view key) {
    const std::string_view value = field_text(block, key);
    for (const Choice& choice : describe(block.kind).field(key)->choices)
        if (choice.value == value)
            return qt(choice.label).toLower();
    return "by " + qt(value);
}

} // namespace

QString summary_of(const Model& model, const Block& block) {
    const auto text = [&](std::string_view key) { return resolved(field_text(block, key), model); };
    const auto has = [&](std::string_view key) { return block.fields.contains(key); };
    switch (block.kind) {
    case BlockKind::generator:
        if (text("interval") == "0" && has("count"))
            return qt(text("count")) + " at once";
        return has("file")       ? QFileInfo(qt(text("file"))).fileName()
               : has("rate")     ? rate_text(text("rate"), model)
               : has("interval") ? timed(text("interval"), model)
                                 : "on demand";
    case BlockKind::queue:
        return has("capacity") ? "holds " + qt(text("capacity"))
                               : choice_label(block, has("order_by") ? "order_by" : "order");
    case BlockKind::facility:
        return (text("servers") == "1" ? QString() : qt(text("servers")) + " × ") +
               (has("time") ? timed(text("time"), model) : "time by route");
    case BlockKind::machine_group: return qt(text("machines")) + (text("machines") == "1" ? " machine" : " machines");
    case BlockKind::delay: return text("time") == "0" ? "junction" : timed(text("time"), model);
    case BlockKind::sink: return has("stop_after") ? "ends after " + qt(text("stop_after")) : "exit";
    case BlockKind::seize: return "takes " + units_text(block.fields["resources"].table);
    case BlockKind::release: return "frees " + units_text(block.fields["resources"].table);
    case BlockKind::split: return "copies down each link";
    case BlockKind::join: return has("match") ? "same " + qt(text("match")) : "parts from each link";
    case BlockKind::batch:
        return (has("min_size") ? qt(text("min_size")) + " to " : QString()) + qt(text("size")) + " together";
    case BlockKind::unbatch: return "members go on singly";
    }
    return {};
}

int servers_of(const Model& model, const Block& block) {
    if (!has_servers(block.kind))
        return 0;
    const double count =
        plain_number(resolved(field_text(block, block.kind == BlockKind::facility ? "servers" : "machines"), model));
    return count >= 0 && count <= 1e9 ? static_cast<int>(count) : 1;
}

double weight_of(const Link& link) {
    return link.on != LinkRole::ordinary ? 0 : link.weight.empty() ? 1 : plain_share(link.weight);
}

QString caption_of(const Link& link, const Block& from, double weights, const Link* earlier) {
    QStringList parts;
    if (link.on != LinkRole::ordinary)
        parts << (link.on == LinkRole::overflow ? "overflow" : "gives up");
    else if (from.fields["routing"].text == "random")
        parts << (weights > 0 ? QString::number(100 * weight_of(link) / weights, 'g', 3) + " %" : qt(link.weight));
    else if (earlier && link.when.empty() && field_text(from, "routing") == "first")
        parts << (earlier->when.empty() ? "if full" : "else");
    static const QRegularExpression one_type(R"re(^type *== *"([^"]+)"$)re");
    if (!link.when.empty())
        parts << qt(link.when).replace(one_type, "\\1");
    if (!link.count.empty() && link.count != "1")
        parts << "× " + qt(link.count);
    parts.removeAll(QString(""));
    return parts.join(" · ");
}

QString units_text(const Table& units) {
    QStringList parts;
    for (const Entry& entry : units)
        parts << qt(entry.value.text) + ' ' + qt(entry.name);
    return parts.isEmpty() ? "nothing" : parts.join(", ");
}

} // namespace takt::ui
