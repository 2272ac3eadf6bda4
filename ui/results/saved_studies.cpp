#include "ui/results/saved_studies.hpp"

#include "engine/study/saved.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/style/text.hpp"

#include <QInputDialog>
#include <QPushButton>

namespace takt::ui {

SavedStudies::SavedStudies(MainWindow& window, ResultsView& view) : QObject(&view), window_(window), view_(view) {
    connect(&window.document(), &Document::changed, this, &SavedStudies::list);
}

QWidget* SavedStudies::add(const Form& form) {
    forms_.push_back(form);
    auto* button = new QPushButton("Save study…");
    button->setObjectName("save_study");
    button->setToolTip("Keep this question with the model, for the report and the command line too");
    set_look(*button, "link");
    connect(button, &QPushButton::clicked, this, [this, form] { ask_to_save(form); });
    return button;
}

void SavedStudies::ask_to_save(const Form& form) {
    Document& document = window_.document();
    Study study = form.study();
    try {
        if (!form.takes(study))
            throw InputError("Say what to vary first.");
        if (study.kind == Study::Kind::search)
            goal_of(study);
        else if (study.kind == Study::Kind::compare)
            scenarios_of(document.whole(), study);
    } catch (const InputError& error) {
        return window_.show_error("The study was not saved", sentence(error.what()));
    }
    const std::vector<Study>& all = document.whole().studies;
    const auto latest = std::ranges::find(all, latest_, &Study::name);
    const std::string offered = latest != all.end() && form.takes(*latest) ? latest_ : "";
    study.name = QInputDialog::getText(&window_, "Save study",
                                       "Its name, which also heads it in a report:", QLineEdit::Normal, qt(offered))
                     .trimmed()
                     .toStdString();
    if (study.name.empty() ||
        (study.name != offered && std::ranges::count(all, study.name, &Study::name) > 0 &&
         ask(&window_, "Replace the saved study?", "The model already has one called " + qt(study.name) + '.',
             {QMessageBox::Yes, QMessageBox::Cancel}) != QMessageBox::Yes))
        return;
    latest_ = study.name;
    document.edit_whole("Save the study", [&](Model& model) { save_study(model, study); });
}

void SavedStudies::list() {
    std::vector<ResultsView::Bookmark> bookmarks;
    for (const Study& study : window_.document().whole().studies) {
        const auto form = std::ranges::find_if(forms_, [&](const Form& each) { return each.takes(study); });
        if (form == forms_.end())
            continue;
        const auto fill = [this, form, study] {
            latest_ = study.name;
            window_.document().check_now();
            form->open(study);
        };
        const auto remove = [this, study] {
            window_.document().edit_whole("Remove the study", [&](Model& model) { std::erase(model.studies, study); });
        };
        bookmarks.push_back({qt(study.name), form->page, fill, remove});
    }
    view_.set_bookmarks("Saved studies", std::move(bookmarks));
}

} // namespace takt::ui
