#include "engine/data/replayed_files.hpp"

#include "engine/data/cells.hpp"
#include "engine/model/problem.hpp"

#include <algorithm>

namespace takt {

ReplayedFiles::ReplayedFiles(const Model& model) : model_(model), given_{parse_date(model.run.start)}, zero_(given_) {
    std::vector<Moment> firsts;
    for (const Block& block : model.blocks) {
        try {
            if (block.kind == BlockKind::generator && !block.fields["file"].text.empty())
                if (const auto first = load(block, given_)->first)
                    firsts.push_back(*first);
        } catch (const InputError&) {
            continue; // `of` reports it.
        }
    }
    std::ranges::stable_sort(firsts, {}, &Moment::ms);
    for (const Moment& first : firsts)
        zero_.zone_ms = zero_.settled_by(first).zone_ms;
    const TimeZero open = zero_;
    for (const Moment& first : firsts)
        if (const auto day = open.settled_by(first).day; !zero_.day || day < zero_.day)
            zero_.day = day;
}

std::shared_ptr<const Arrivals> ReplayedFiles::of(const Block& generator) const {
    // Most models have one file, which need not be read a second time.
    const auto alone = load(generator, given_);
    return alone->zero == zero_ ? alone : load(generator, zero_);
}

std::shared_ptr<const Arrivals> ReplayedFiles::load(const Block& generator, const TimeZero& zero) const {
    return load_arrivals(model_.folder / generator.fields["file"].text, generator.fields["columns"].table, model_.unit,
                         zero);
}

} // namespace takt
