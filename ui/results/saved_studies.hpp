#pragma once

#include "ui/results/results_view.hpp"

namespace takt::ui {

/// Keeps the model's saved studies in the view's list, and lets pages save theirs.
class SavedStudies : public QObject {
public:
    SavedStudies(MainWindow& window, ResultsView& view);

    /// Has the page open the studies that it `takes`, and returns its button "Save study…".
    template <class Page>
    QWidget* serve(Page* page, bool (*takes)(const Study&)) {
        return add({page, takes, [page] { return page->study(); }, [page](const Study& study) { page->open(study); }});
    }

private:
    struct Form {
        StudyPage* page;
        bool (*takes)(const Study&);
        std::function<Study()> study;
        std::function<void(const Study&)> open;
    };

    QWidget* add(const Form& form);
    void ask_to_save(const Form& form);
    void list();

    MainWindow& window_;
    ResultsView& view_;
    std::vector<Form> forms_;
    /// Of the study that was opened or saved last.
    std::string latest_;
};

} // namespace takt::ui
