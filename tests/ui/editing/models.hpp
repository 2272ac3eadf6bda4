#pragma once

#include "engine/io/model_file.hpp"
#include "ui/style/text.hpp"

#include <QStringList>

namespace takt::test {

/// Has a reference of every sort.
inline Model workshop() {
    return parse_model(R"json({"takt": 1, "run": {"end": "10 * pace"},
            "parameters": {"pace": 2, "unused": 1},
            "schedules": {"shift": {"steps": [[0, "pace"]]}},
            "resources": {"Fitter": "shift"},
            "types": {"Gear": {"route": [{"at": "Lathe", "time": "pace"}]}, "Shaft": {}},
            "measures": {"cost": "Lathe.wait_mean + Lathe[Gear].wait_mean"},
            "scenarios": {"Fast": {"pace": 1, "Lathe.order": "lifo"}},
            "blocks": [{"name": "In", "kind": "generator", "interval": 5, "type": {"Gear": 1, "Shaft": 2}},
                       {"name": "Lathe", "kind": "machine_group", "uses": {"Fitter": 1}, "notes": "Lathe",
                        "setup": {"Gear": {"Shaft": 1}, "Shaft": {"Gear": 2}}}],
            "links": [{"from": "In", "to": "Lathe", "when": "Lathe.length < 3 or type == \"Gear\""}],
            "layout": {"In": [0, 0], "Lathe": [300, 0]}})json");
}

inline Model barbershop() {
    return parse_model(R"({"takt": 1, "run": {"end": 480},
        "blocks": [{"name": "Clients", "kind": "generator", "interval": "18 ± 6"}, {"name": "Chairs", "kind": "queue"},
                   {"name": "Barber", "kind": "facility", "time": "16 ± 4"}, {"name": "Out", "kind": "sink"}],
        "links": [{"from": "Clients", "to": "Chairs"}, {"from": "Chairs", "to": "Barber"}, {"from": "Barber", "to": "Out"}],
        "layout": {"Clients": [0, 0], "Chairs": [300, 0], "Barber": [600, 0], "Out": [600, 200]}})");
}

/// Such as "A>B B>C".
inline QString links_of(const Model& model) {
    QStringList links;
    for (const Link& link : model.links)
        links << ui::qt(link.from + '>' + link.to);
    return links.join(' ');
}

} // namespace takt::test
