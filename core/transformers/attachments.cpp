#include "core/transformers/attachments.h"

namespace sightglass {

Json attachmentOf(const extension::Media &media)
{
    const std::string &mimeType = media.mimeType;
    const std::string family = mimeType.substr(0, mimeType.find('/'));
    return Json::object(
        {{"type", family == "image" || family == "audio" || family == "video" ? family : "document"},
         {"source", Json::object({{"type", media.base64 ? "data" : "url"},
                                  {"value", media.base64 ? *media.base64 : *media.location},
                                  {"mimeType", mimeType}})},
         {"metadata", media.name.empty() ? Json() : Json::object({{"filename", media.name}})}});
}

} // namespace sightglass
