import { useQuery } from "@tanstack/react-query";
import { RotateCcw, Undo2 } from "lucide-react";
import { backend } from "../../backend/methods";
import type { Order } from "../../backend/types";
import { useAction } from "../../backend/useAction";
import { Badge } from "../../kit/Badge";
import { Button } from "../../kit/Button";
import { ErrorCallout } from "../../kit/Callout";
import { Lead, PageBody, TitleBar } from "../../kit/Page";
import { Loaded } from "../../kit/Placeholder";
import { cents } from "../../kit/text/format";
import "../../kit/table.css";

export default function ShopPage() {
  const query = useQuery({ queryKey: ["log", "orders"], queryFn: backend.orders });
  const { run, busy, error } = useAction();
  const reset = () => backend.resetShop().then(() => query.refetch());
  return (
    <>
      <TitleBar title="Shop" />
      <PageBody>
        <Lead text="The refund desk works on this practice shop. An approved refund really changes its order, and no money moves. A precheck stops a refund of more than is left, before anyone is asked.">
          <Button icon={RotateCcw} busy={busy} title="Takes back every refund" onClick={() => run(reset)}>
            Reset the shop
          </Button>
        </Lead>
        <ErrorCallout error={error} title="The shop was not reset" />
        <Loaded query={query}>
          {(orders) => (
            <table className="table card" aria-label="Orders">
              <thead>
                <tr>
                  <th>Order</th>
                  <th>Item and customer</th>
                  <th>Carrier's record</th>
                  <th className="figure">Total</th>
                  <th className="figure">Refund</th>
                </tr>
              </thead>
              <tbody>
                {orders.map((order) => (
                  <OrderRow key={order.id} {...order} />
                ))}
              </tbody>
            </table>
          )}
        </Loaded>
      </PageBody>
    </>
  );
}

function OrderRow({ id, customer, item, carrier, total_cents, refunded_cents }: Order) {
  return (
    <tr>
      <th scope="row">{id}</th>
      <td className="unbroken">
        {item}
        <small>{customer}</small>
      </td>
      <td className="muted">{carrier}</td>
      <td className="figure">{cents(total_cents)}</td>
      <td className="figure">
        {refunded_cents > 0 ? (
          <Badge tone="good" icon={Undo2}>{`Refunded ${cents(refunded_cents)}`}</Badge>
        ) : (
          <span className="muted">None</span>
        )}
      </td>
    </tr>
  );
}
