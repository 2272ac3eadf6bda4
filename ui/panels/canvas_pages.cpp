#include "ui/panels/pages.hpp"

#include "engine/edit/definitions.hpp"
#include "ui/panels/fields.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace takt::ui {
namespace {

/// In the order of LinkRole.
const std::vector<Choice> link_roles{{"ordinary", "In the ordinary way"},
                                     {"overflow", "When the earlier links are full"},
                                     {"timeout", "When their patience runs out"}};
/// One more choice beside those, for a link from a queue.
constexpr Choice from_the_back{"last", "From the back of the line"};

/// The link before this one among those that leave the same block, or -1.
int earlier_link(const Model& model, int link) {
    int other = link - 1;
    while (other >= 0 && model.links[other].from != model.links[link].from)
        --other;
    return other;
}

bool is_kind(const Model& model, const std::string& name, BlockKind kind) {
    const Block* block = model.block(name);
    return block && block->kind == kind;
}

} // namespace

Form* link_page(Document& document, const FieldHooks& hooks, int link) {
    using enum FieldType;
    const Model& model = document.model();
    const Link& now = model.links[link];
    auto* form =
        new Form(document, hooks, [place = Place{Place::Part::link, now.from, {}, now.to, link}] { return place; });
    form->add_heading(icon("link", Role::muted), plain_label("Link", "title"), qt(now.from + " → " + now.to));
    const auto member = [link](std::string Link::* text) {
        return bind_text([=](auto& m) -> auto& { return m.links[link].*text; });
    };
    const auto owner = [to = now.to] { return "to " + to; };

    add_port_choices(*form, link);
    if (is_kind(model, now.from, BlockKind::component) || is_kind(model, now.from, BlockKind::input)) {
        form->add_hint(
            "It only leads on from a port. A condition or a weight goes on the link that leads to that port.");
        return form;
    }
    if (!is_kind(model, now.from, BlockKind::split)) {
        const Binding role{
            [link](const Model& m) {
                const Link& shown = m.links[link];
                return std::string(
                    (shown.picks_last ? from_the_back : link_roles[static_cast<std::size_t>(shown.on)]).value);
            },
            [link](Model& m, const std::string& value) {
                if (value == from_the_back.value)
                    return pick_last(m, link);
                m.links[link].picks_last = false;
                m.links[link].on =
                    static_cast<LinkRole>(std::ranges::find(link_roles, value, &Choice::value) - link_roles.begin());
            }};
        std::vector<Choice> roles = link_roles;
        if (const Block* from = model.block(now.from); now.picks_last || (from && has_queue(from->kind)))
            roles.push_back(from_the_back);
        add_choice(*form, {"on", "Entities take it", choice, "", "", "", "", roles}, role);
        QWidget* when =
            add_expression(
                *form,
                {"when", "Only when", number, "", "",
                 R"(A condition, such as type == "Gear" or Inbox.length < 5. A later link without one is the "else".)"},
                member(&Link::when), owner)
                .editor;
        static_cast<QLineEdit*>(when)->setPlaceholderText(R"(such as: type == "Gear")");
        Binding weight = member(&Link::weight);
        weight.set = [link](Model& m, const std::string& text) { set_weight(m, link, text); };
        QWidget* chance =
            add_expression(*form,
                           {"weight", "Weight in a random choice", number, "", "1",
                            "Such as 3, or 5 %. Giving one makes the block choose among its links at random."},
                           weight, owner)
                .editor;
        QLabel* of_time_out = form->add_hint(
            "All who give up come this way. To send some elsewhere, lead it to a Delay, and branch there.");
        QLabel* of_last = form->add_hint("The last in line goes this way whenever the condition holds. In another "
                                         "queue its wait goes on; anywhere else it has given up.");
        // A field that has no meaning here stays in view for as long as it is filled in.
        form->follow([=, &model] {
            const Link& shown = model.links[link];
            when->parentWidget()->setVisible(shown.on != LinkRole::timeout || !shown.when.empty());
            chance->parentWidget()->setVisible((shown.on == LinkRole::ordinary && !shown.picks_last) ||
                                               !shown.weight.empty());
            of_last->setVisible(shown.picks_last);
            of_time_out->setVisible(shown.on == LinkRole::timeout);
        });
    }
    if (const Block* from = model.block(now.from); now.scrap || (from && has_servers(from->kind)))
        add_choice(*form,
                   {"scrap",
                    "What goes this way is",
                    choice,
                    "",
                    "",
                    "Scrap counts against the station's quality and OEE.",
                    "",
                    {{"", "Good work"}, {"scrap", "Scrap"}}},
                   {[link](const Model& m) { return std::string(m.links[link].scrap ? "scrap" : ""); },
                    [link](Model& m, const std::string& value) { m.links[link].scrap = !value.empty(); }});
    if (is_kind(model, now.from, BlockKind::split) || is_kind(model, now.to, BlockKind::join) || !now.count.empty())
        add_expression(*form,
                       {"count", "Entities at a time", count, "", "1",
                        "How many a split sends down this link, or a join takes from it."},
                       member(&Link::count), owner);

    if (const int earlier = earlier_link(model, link); earlier >= 0) {
        form->add_hint("It comes after the link to " + qt(model.links[earlier].to) + '.');
        QPushButton* button = link_button("Put it before that one", *form, [&document, link] {
            document.edit_and_select("Reorder links", [link](Model& m) {
                const int other = earlier_link(m, link);
                if (other >= 0)
                    std::rotate(m.links.begin() + other, m.links.begin() + link, m.links.begin() + link + 1);
                return Selection{.links = {other >= 0 ? other : link}};
            });
        });
        button->setObjectName("earlier");
        form->add_widget(button);
    }
    return form;
}

Form* note_page(Document& document, const FieldHooks& hooks, int label) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::link}; });
    if (!document.model().labels[label].around.empty()) {
        form->add_heading(icon("frame", Role::muted), plain_label("Frame", "title"), "It changes no result");
        add_line(*form, {"name", "Name", FieldType::phrase},
                 bind_text([label](auto& m) -> auto& { return m.labels[label].text; }));
        form->add_hint("Drag it by its name to move its blocks. Deleting it leaves them.");
        return form;
    }
    form->add_heading(icon("note", Role::warning), plain_label("Note", "title"), "A remark on the canvas");
    add_paragraph(*form, {"name", "Text", FieldType::text},
                  bind_text([label](auto& m) -> auto& { return m.labels[label].text; }));
    return form;
}

Form* several_page(Document& document, const FieldHooks& hooks) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::link}; });
    form->add_heading({}, plain_label(QString("%1 selected").arg(document.selection().size()), "title"),
                      "Drag to move them together.");
    add_measure_button(*form);
    form->add_hint("Blocks of one kind can be edited together:");
    std::map<BlockKind, Selection> by_kind;
    for (const Block& block : document.model().blocks)
        if (document.selection().blocks.contains(block.name))
            by_kind[block.kind].blocks.insert(block.name);
    for (const auto& [kind, selection] : by_kind) {
        const QString label = qt(describe(kind).label);
        QPushButton* button = link_button(QString("%1 × %2").arg(selection.size()).arg(label), *form,
                                          [&document, only = selection] { document.select(only); });
        button->setObjectName(label);
        form->add_widget(button);
    }
    return form;
}

} // namespace takt::ui
