import { FileJson, ListPlus, Plus, Server, Table2, Terminal } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { Button } from "../../kit/Button";
import { Tile } from "../../kit/Tile";
import { openTools, type ToolsView } from "../navigation/navigation";
import "../../kit/menu.css";
import "./add-tools.css";

const option = (icon: typeof Server, title: string, text: string, view: ToolsView) => ({
  icon,
  title,
  text,
  onClick: () => openTools(view),
});

const OPTIONS = {
  "We have an API": [
    option(Terminal, "Paste a curl command", "From the API's documentation.", { type: "curl" }),
    option(FileJson, "Import from OpenAPI", "Choose among its operations.", { type: "import", format: "openapi" }),
    option(Table2, "Describe a tool", "A request or a program, by hand.", { type: "tool", name: null }),
  ],
  "We have an MCP server": [
    option(ListPlus, "Import MCP servers", "From Claude Desktop, Cursor, VS Code or a README.", {
      type: "import",
      format: "mcp",
    }),
    option(Server, "Add an MCP server", "By its command line or its URL.", { type: "server", name: null }),
  ],
};

export const AddTools = () => (
  <section className="add-tools stack" aria-label="Add tools">
    <header>
      <h2>Bring your own tools</h2>
      <p className="muted">Each call is checked, and one that may change something waits for your approval.</p>
    </header>
    {Object.entries(OPTIONS).map(([heading, options]) => (
      <div key={heading}>
        <h3 className="eyebrow">{heading}</h3>
        <div className="tiles" data-roomy>
          {options.map((it) => (
            <Tile key={it.title} {...it} />
          ))}
        </div>
      </div>
    ))}
  </section>
);

export const AddMenu = () => (
  <DropdownMenu.Root modal={false}>
    <DropdownMenu.Trigger asChild>
      <Button look="primary" icon={Plus}>
        Add tools
      </Button>
    </DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content className="menu floating" align="end" sideOffset={6}>
        {Object.values(OPTIONS)
          .flat()
          .map(({ icon: Icon, title, onClick }) => (
            <DropdownMenu.Item key={title} className="menu-item" onSelect={onClick}>
              <Icon /> {title}
            </DropdownMenu.Item>
          ))}
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
);
