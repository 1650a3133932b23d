package dev.sinter.function.xml;

import dev.sinter.SinterException;
import dev.sinter.serde.FormatOptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;

/** The options of one call that say which fields the parts of an element are. */
record XmlOptions(
        String attributePrefix,
        String valueTag,
        @Nullable String nullValue,
        boolean trims,
        boolean readsAttributes,
        boolean dropsPrefixes) {

    /** An attribute, a child element or a piece of text, under its field's name. */
    record Member(String name, Node node) {}

    static XmlOptions of(FormatOptions options) {
        if (options.get("rowValidationXSDPath") != null) {
            throw SinterException.unsupported("the option rowValidationXSDPath");
        }
        String prefix = options.text("attributePrefix", "_");
        String valueTag = options.text("valueTag", "_VALUE");
        if (valueTag.isEmpty() || valueTag.equals(prefix)) {
            throw new SinterException("42K06", "The option valueTag must be neither empty nor the attributePrefix");
        }
        return new XmlOptions(
                prefix,
                valueTag,
                options.get("nullValue"),
                options.flag("ignoreSurroundingSpaces", true),
                !options.flag("excludeAttribute", false),
                options.flag("ignoreNamespace", false));
    }

    /** The attributes and then the content, without the blanks that lie between elements. */
    List<Member> members(Element element) {
        List<Member> members = new ArrayList<>();
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; readsAttributes && i < attributes.getLength(); i++) {
            members.add(new Member(attributePrefix + nameOf(attributes.item(i)), attributes.item(i)));
        }
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element) {
                members.add(new Member(nameOf(child), child));
            } else if (child instanceof Text text && !text.getData().isBlank()) {
                members.add(new Member(valueTag, child));
            }
        }
        return members;
    }

    /** The text of a node that holds no element, or null if it stands for NULL. */
    @Nullable
    String text(Node node) {
        String text = trims ? node.getTextContent().trim() : node.getTextContent();
        return text.equals(nullValue) ? null : text;
    }

    static boolean holdsElements(Node node) {
        for (Node child = node.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element) {
                return true;
            }
        }
        return false;
    }

    private String nameOf(Node node) {
        String name = node.getNodeName();
        return dropsPrefixes ? name.substring(name.indexOf(':') + 1) : name;
    }
}
