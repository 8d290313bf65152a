#include "core/transcript/changed_files.h"

namespace sightglass {
namespace {

/// A change that begins where the last one ended makes one change with it.
void addChange(Json &changes, Json change)
{
    std::vector<Json> &list = changes.editItems();
    if (!list.empty() && list.back()["after"] == change["before"]) {
        change.set("before", list.back()["before"]);
        list.pop_back();
    }
    if (change["before"] != change["after"])
        list.push_back(std::move(change));
}

} // namespace

std::vector<Row> changedFilesOf(const RowWriter &writer, size_t run)
{
    std::vector<Row> files;
    StringMap<size_t> places;
    for (const RowId id : writer.rowsOfRun(run)) {
        const Row &row = *writer.rows().find(id);
        const auto *call = row.as<ToolRow>();
        if (!call || row.progress != Progress::Done)
            continue;
        for (const Json &change : call->facts->changes.items()) {
            const auto [place, isNew] = places.try_emplace(change["path"].string(), files.size());
            if (isNew)
                files.push_back({.kind = FileRow{Json::array()}, .text = place->first});
            addChange(files[place->second].kind.edit<FileRow>().changes, change);
        }
    }
    std::erase_if(files, [](const Row &file) { return file.as<FileRow>()->changes.size() == 0; });
    return files;
}

} // namespace sightglass
