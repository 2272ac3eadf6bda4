#pragma once

#include "engine/study/search.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/studies/parts.hpp"
#include "ui/studies/study_page.hpp"

namespace takt::ui {

class Plot;
class RangeEditor;

/// Searches for the best values of settings, and puts them in the model.
class SearchPage : public StudyPage {
    Q_OBJECT

public:
    explicit SearchPage(MainWindow& window);

    Sheet sheet() const override;
    /// What the fields ask, without a name.
    Study study() const;
    /// Fills the fields.
    void open(const Study& study);

private:
    void follow_model() override;
    void forget() override;
    void show_saved();
    void share_a_total();
    /// Fills the place of the verdict until there is one.
    void invite();
    void run_search();
    void take(const Goal& goal, const SearchResult& result, bool is_final);
    void draw();
    void apply();

    RangeEditor* ranges_;
    QComboBox* direction_;
    QComboBox* objective_;
    LineField* constraints_;
    QLabel* verdict_;
    QPushButton* apply_;
    QComboBox* traded_;
    Plot* plot_;
    ResultTable* table_;
    /// The model's, as the fields last showed it.
    Study saved_;
    Goal goal_;
    SearchResult result_;
};

} // namespace takt::ui
