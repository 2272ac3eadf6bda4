#include "ui/canvas/flow_shares.hpp"

#include <algorithm>
#include <cmath>

namespace takt::ui {

std::vector<double> flow_shares(const Diagram& diagram, const Annotations& annotations) {
    constexpr int rounds = 12;
    std::vector<const Annotation*> counts;
    for (const Card& card : diagram.cards()) {
        const auto found = annotations.find(card.name);
        counts.push_back(found == annotations.end() ? nullptr : &*found);
    }
    std::vector<const Wire*> wires;
    for (const std::vector<Wire>* list : {&diagram.wires(), &diagram.hops()})
        for (const Wire& wire : *list)
            wires.push_back(&wire);

    std::vector<double> flows(wires.size(), 1);
    std::vector<bool> is_counted(wires.size());
    std::vector<double> sums(counts.size());
    const auto scale_to = [&](int Wire::* end, std::optional<double> Annotation::* count) {
        std::ranges::fill(sums, 0);
        for (std::size_t n = 0; n < wires.size(); ++n)
            if (const int card = wires[n]->*end; card >= 0)
                sums[card] += flows[n];
        for (std::size_t n = 0; n < wires.size(); ++n) {
            if (const int card = wires[n]->*end; card >= 0 && counts[card] && sums[card] > 0) {
                flows[n] *= (counts[card]->*count).value_or(sums[card]) / sums[card];
                is_counted[n] = is_counted[n] || counts[card]->*count;
            }
        }
    };
    // This is done for each picture, and most diagrams settle in two rounds.
    const auto is_near = [](double a, double b) { return std::abs(a - b) <= b / 50; };
    std::vector<double> before;
    for (int round = 0; round < rounds && !annotations.isEmpty() && !std::ranges::equal(before, flows, is_near);
         ++round) {
        before = flows;
        scale_to(&Wire::from, &Annotation::left);
        scale_to(&Wire::to, &Annotation::entered);
    }
    if (std::ranges::none_of(is_counted, std::identity()))
        return {};
    const double most = std::max(std::ranges::max(flows), 1e-9);
    // Between two components or ports nothing is counted.
    for (std::size_t n = 0; n < flows.size(); ++n)
        flows[n] = is_counted[n] ? flows[n] / most : 0.5;
    return flows;
}

} // namespace takt::ui
