#include "ui/panels/inspector.hpp"

#include "ui/panels/floor_pages.hpp"
#include "ui/panels/pages.hpp"
#include "ui/style/text.hpp"
#include "ui/style/theme.hpp"

#include <QAbstractItemView>
#include <QApplication>
#include <QTimer>

namespace takt::ui {

namespace {

bool belongs_to_each_copy(Place::Part part) {
    return part == Place::Part::parameter || part == Place::Part::variable || part == Place::Part::resource ||
           part == Place::Part::record;
}

} // namespace

Inspector::Inspector(Document& document) : document_(document) {
    setObjectName("inspector");
    setAccessibleName("Inspector");
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(280);
    const auto start_afresh = [this] {
        subject_.clear();
        turn();
    };
    connect(&document, &Document::changed, this, [=, this](Document::Change change) {
        if (change == Document::Change::replaced) {
            part_ = Place::Part::run;
            start_afresh();
        } else {
            if (std::exchange(depth_, document_.within().size()) != document_.within().size())
                part_ = Place::Part::run;
            turn();
        }
    });
    connect(&Theme::instance(), &Theme::changed, this, start_afresh);
    // A row that is added to a table may lie below the edge.
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (isAncestorOf(now) && now->parent() && qobject_cast<QAbstractItemView*>(now->parent()->parent()))
            scroll_to(now);
    });
    connect(&document, &Document::selection_changed, this, &Inspector::turn);
    connect(&document, &Document::went, this, [this] { form_->show_problems(); });
    connect(&document, &Document::checked, this, [this] { form_->show_problems(); });
    turn();
}

void Inspector::show_part(Place::Part part) {
    if (!belongs_to_each_copy(page_of(part)))
        document_.go_to({});
    part_ = page_of(part);
    document_.select({});
    turn();
}

void Inspector::focus(const Place& place) {
    form_->focus(place);
    if (QWidget* focused = QApplication::focusWidget(); isAncestorOf(focused))
        scroll_to(focused);
}

void Inspector::scroll_to(QWidget* widget) {
    // A section that has just opened has its place only after several rounds of layout.
    QTimer::singleShot(20, widget, [this, widget] { ensureWidgetVisible(widget, 0, 30); });
}

void Inspector::focus_first() {
    const QWidgetList stops = tab_stops(*form_);
    if (const auto first = std::ranges::find_if(stops, &QWidget::isVisible); first != stops.end())
        (*first)->setFocus(Qt::TabFocusReason);
}

void Inspector::turn() {
    const Model& model = document_.model();
    const Selection& selection = document_.selection();
    QString subject;
    std::function<Form*()> make;
    std::vector<int> blocks;
    std::set<BlockKind> kinds;
    for (int n = 0; n < std::ssize(model.blocks) && blocks.size() < selection.blocks.size(); ++n) {
        const Block& block = model.blocks[n];
        if (selection.blocks.contains(block.name)) {
            blocks.push_back(n);
            kinds.insert(block.kind);
            subject += QString("block %1 %2 ").arg(n).arg(static_cast<int>(block.kind));
        }
    }
    const bool is_inside = !document_.within().empty();
    if (kinds.size() == 1 && *kinds.begin() >= BlockKind::component && blocks.size() == 1) {
        make = [&] { return (is_port(*kinds.begin()) ? port_page : instance_page)(document_, hooks_, blocks[0]); };
    } else if (kinds.size() == 1 && *kinds.begin() < BlockKind::component) {
        const Block& block = model.blocks[blocks[0]];
        for (const int link : counted_links(model, block))
            subject += QString(" %1 ").arg(link) +
                       qt(block.kind == BlockKind::join ? model.links[link].from : model.links[link].to);
        subject += model.floor.empty() ? "" : " on a floor";
        make = [&] { return block_page(document_, hooks_, blocks); };
    } else if (!selection.paths.empty() && selection.paths.size() == selection.size()) {
        for (const int path : selection.paths)
            subject +=
                QString("path %1 ").arg(path) + qt(model.floor.paths[path].from + '\n' + model.floor.paths[path].to);
        make = [&] { return paths_page(document_, hooks_); };
    } else if (selection.size() == 1 && !selection.points.empty()) {
        subject = "point " + qt(*selection.points.begin());
        make = [&] { return point_page(document_, hooks_, *selection.points.begin()); };
    } else if (selection.size() > 1) {
        subject += QString("several %1").arg(selection.size());
        make = [&] { return several_page(document_, hooks_); };
    } else if (!selection.links.empty()) {
        const int link = *selection.links.begin();
        subject = QString("link %1 ").arg(link) + qt(model.links[link].from + '\n' + model.links[link].to);
        make = [this, link] { return link_page(document_, hooks_, link); };
    } else if (!selection.records.empty()) {
        subject = QString("record %1 %2").arg(*selection.records.begin()).arg(model.blocks.size());
        make = [&] { return record_page(document_, hooks_, *selection.records.begin()); };
    } else if (!selection.labels.empty()) {
        subject = QString("note %1 %2")
                      .arg(*selection.labels.begin())
                      .arg(model.labels[*selection.labels.begin()].around.size());
        make = [&] { return note_page(document_, hooks_, *selection.labels.begin()); };
    } else {
        subject = QString("part %1").arg(static_cast<int>(part_));
        make = [this] {
            const auto show_grid = [this](const GridSubject& shown) { Q_EMIT grid_shown(shown); };
            switch (part_) {
            case Place::Part::run: return (document_.within().empty() ? run_page : component_page)(document_, hooks_);
            case Place::Part::resource: return resources_page(document_, hooks_);
            case Place::Part::schedule: return schedules_page(document_, hooks_);
            case Place::Part::type:
                return types_page(
                    document_, hooks_, [this](const std::string& type) { Q_EMIT route_shown(type); }, show_grid);
            case Place::Part::table: return tables_page(document_, hooks_, show_grid);
            case Place::Part::floor: return floor_page(document_, hooks_);
            default: return definitions_page(document_, hooks_, part_);
            }
        };
    }
    if (is_inside)
        subject += " in " + qt(model.name);
    if (std::exchange(subject_, subject) == subject)
        return form_->refresh();

    // The old page may be in the middle of the edit that brought us here.
    if (form_) {
        form_->retire();
        takeWidget()->setParent(this);
    }
    Q_EMIT route_shown({});
    Q_EMIT grid_shown({});
    form_ = make();
    if (is_inside)
        form_->add_banner("Editing every copy of " + qt(model.name));
    connect(form_, &Form::refused, this, &Inspector::refused);
    connect(form_, &Form::unfolded, this, &Inspector::scroll_to);
    connect(form_, &Form::part_requested, this, &Inspector::show_part);
    form_->show_problems();
    setWidget(form_);
    order_tabs(*form_);
    Q_EMIT part_shown(selection.empty() && (!is_inside || belongs_to_each_copy(part_)) ? part_ : Place::Part::block);
}

} // namespace takt::ui
