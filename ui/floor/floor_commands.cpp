#include "ui/floor/floor_commands.hpp"

#include "engine/edit/aisles.hpp"
#include "engine/edit/floor_plan.hpp"
#include "ui/floor/floor_view.hpp"
#include "ui/floor/snapping.hpp"

#include <QMenu>
#include <QMimeData>

#include <cmath>

namespace takt::ui {
namespace {

constexpr const char* placing_mime_type = "application/x-takt-block-to-place";

std::vector<Site> selected_sites(const FloorView& view) {
    std::vector<Site> sites;
    std::ranges::copy_if(view.scene().sites(), std::back_inserter(sites),
                         [&](const Site& site) { return site.is_in(view.document().selection()); });
    return sites;
}

} // namespace

void add_to(Selection& selection, const Site& site, const Model& model) {
    if (model.block(site.block))
        selection.blocks.insert(site.block);
    else
        selection.points.insert(site.block.empty() ? site.place : site.block);
}

Selection thing_on_floor(const FloorView& view, QPointF point) {
    const double reach = pointer_reach / view.zoom();
    const FloorScene& scene = view.scene();
    const Belt* belt = scene.belt_at(point, reach);
    const Site* site = scene.site_at(point, reach);
    Selection hit;
    if (site || belt)
        add_to(hit, site ? *site : *scene.site_named(belt->block), view.document().model());
    else if (const Aisle* aisle = scene.aisle_at(point, reach); aisle && view.marks().shows_paths)
        hit.paths.insert(aisle->number);
    return hit;
}

Names selected_places(const FloorView& view) {
    Names places;
    for (const Site& site : selected_sites(view))
        places.insert(site.sort == Site::Sort::belt_end ? site.block : site.place);
    for (const Aisle& aisle : view.scene().aisles())
        for (const int end : {aisle.from, aisle.to})
            if (const Site& site = view.scene().sites()[end];
                site.sort == Site::Sort::point && view.document().selection().paths.contains(aisle.number))
                places.insert(site.place);
    return places;
}

void place_block(FloorView& view, const std::string& block, QPointF at) {
    QPolygonF guides;
    for (const Site& site : view.scene().sites())
        guides << site.at;
    view.document().edit_and_select("Put on the floor", [&](Model& model) {
        put_on_floor(model, block, as_position(lined_up(at, guides, view.zoom())));
        Selection placed;
        (model.block(block) ? placed.blocks : placed.points).insert(block);
        return placed;
    });
}

void nudge_selection(FloorView& view, QPointF direction) {
    view.document().edit("Move", [&](Model& model) {
        move_on_floor(model, selected_places(view), as_position(direction * grid_metres(view.zoom())));
    });
}

void turn_selection(FloorView& view) {
    view.document().edit("Turn", [&](Model& model) {
        for (const Site& site : selected_sites(view))
            if (site.has_area())
                model.floor.footprints[site.place].turn = std::fmod(site.footprint.turn + 90, 360);
    });
}

void join_selection(FloorView& view) {
    const std::vector<Site> sites = selected_sites(view);
    view.document().edit("Draw path", [&](Model& model) {
        if (sites.size() == 2 && sites[0].sort != Site::Sort::belt_end)
            return add_path(model, as_position(sites[0].at), as_position(sites[1].at), false);
        for (const Site& site : sites)
            join_to_aisle(model, site.place);
    });
}

void take_selection_off(FloorView& view) {
    view.document().edit_and_select("Take off the floor", [&](Model& model) {
        take_off_floor(model, view.document().selection());
        return Selection{};
    });
}

void fill_floor_menu(QMenu& menu, FloorView& view, const std::string& resource) {
    Document& document = view.document();
    const auto add = [&](const QString& text, const std::function<void(FloorView&)>& act) {
        menu.addAction(text, &view, [&view, act] { view.attempt([&] { act(view); }); });
    };
    if (!resource.empty()) {
        const bool was_person = is_person(body_of(document.model(), document.model().floor, resource));
        add(was_person ? "Draw as a vehicle" : "Draw as a person", [=, &document](FloorView&) {
            document.edit("Change look", [&](Model& model) {
                model.floor.footprints[resource] = was_person ? body_of_a_vehicle : body_of_a_person;
            });
        });
        return;
    }
    if (const std::size_t count = selected_sites(view).size(); count > 0) {
        add("Turn\tR", turn_selection);
        add(count == 2 ? "Join by a path\tJ" : "Join to the nearest aisle\tJ", join_selection);
    }
    if (!document.selection().empty())
        add("Take off the floor\tDel", take_selection_off);
    add("Fit the floor\tCtrl+0", &FloorView::fit);
}

QMimeData* mime_data_for_placing(const QString& block) {
    auto* data = new QMimeData;
    data->setData(placing_mime_type, block.toUtf8());
    return data;
}

QString block_to_place(const QMimeData& data) {
    return QString::fromUtf8(data.data(placing_mime_type));
}

} // namespace takt::ui
