#pragma once

#include "core/json/json.h"

namespace sightglass {

/// A JSON Schema, or a part of one together with the document that its references point into.
class JsonSchema
{
public:
    JsonSchema() = default;
    explicit JsonSchema(const Json &document)
        : JsonSchema(document, document)
    {
    }

    bool exists() const { return m_node.exists(); }
    const Json &json() const { return m_node; }
    const Json &operator[](std::string_view keyword) const { return m_node[keyword]; }
    JsonSchema part(const Json &node) const { return {node, m_document}; }
    JsonSchema property(std::string_view name) const { return part(m_node["properties"][name]); }
    /// That of a property, or else of all the others.
    JsonSchema member(std::string_view name) const;
    /// That of an array's item at this place.
    JsonSchema item(size_t index) const;
    /// What `$ref` points to; absent if that lies outside the document, since nothing is fetched.
    JsonSchema referenced() const;
    /// With the keywords of what it refers to and of `allOf` as its own, which is how a form reads it.
    JsonSchema flattened() const;
    /// Those of `oneOf`, or else of `anyOf`, for a form to choose from.
    std::span<const Json> alternatives() const;
    /// Where the value is of one kind or else null, as with Python's `str | None`, that kind. Else absent.
    JsonSchema besideNull() const;
    bool isRequired(std::string_view name) const;

    /// Names the first fault and where it lies. Formats, `unevaluated…` and references to elsewhere are left
    /// to the agent.
    Result<> check(const Json &value) const;

private:
    JsonSchema(Json node, Json document)
        : m_node(std::move(node))
        , m_document(std::move(document))
    {
    }

    Json m_node;
    Json m_document;
};

} // namespace sightglass
