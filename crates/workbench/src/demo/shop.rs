//! The shop's orders in their own SQLite file, and the typed functions that an agent calls.

use std::path::PathBuf;
use std::time::Duration;

use countersign_files::private_file;
use countersign_protocol::Order;
use countersign_store::database_error;
use countersign_tools::Tool;
use countersign_types::{CallId, ErrorCode, Result};
use rusqlite::{Connection, OptionalExtension, Row, Transaction, TransactionBehavior, params};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

const ORDERS: &str = "SELECT id, customer, item, total_cents,
    (SELECT coalesce(sum(cents), 0) FROM refunds WHERE order_id = orders.id), carrier FROM orders";

#[derive(Deserialize, JsonSchema)]
struct Lookup {
    /// The order's number, as the customer gave it.
    order_id: String,
}

#[derive(Deserialize, JsonSchema)]
struct Refund {
    /// The order's number, as the customer gave it.
    order_id: String,
    /// In US dollars.
    #[schemars(extend("exclusiveMinimum" = 0))]
    amount: f64,
}

#[derive(Clone)]
pub struct Shop(PathBuf);

impl Shop {
    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn tools(&self) -> [Tool; 3] {
        let [reader, checker, writer] = [(); 3].map(|()| self.clone());
        let lookup = move |asked, _| std::future::ready(reader.lookup(&asked));
        let check = move |asked, _| std::future::ready(checker.check(&asked));
        let refund = move |asked, call| std::future::ready(writer.refund(&asked, &call));
        let lookup =
            Tool::function("lookup_order", "Look up an order: its item, total, refunds and carrier record.", lookup);
        let check = Tool::function("check_refund", "Check that an order can be refunded by this much.", check).free();
        let refund = Tool::function(
            "process_refund",
            "Refund an order, in full or in part, to its original payment method.",
            refund,
        );
        [lookup.free(), refund, check]
    }

    pub fn orders(&self) -> Result<Vec<Order>> {
        self.transact(|tx| tx.prepare(&format!("{ORDERS} ORDER BY id"))?.query_map([], order)?.collect())
    }

    /// Takes back the refunds of these orders, so that a scene can be played again.
    pub fn reset(&self, orders: &[&str]) -> Result<()> {
        self.transact(|tx| {
            orders.iter().try_for_each(|id| tx.execute("DELETE FROM refunds WHERE order_id = ?", [id]).map(drop))
        })
    }

    pub fn reset_all(&self) -> Result<()> {
        self.transact(|tx| tx.execute("DELETE FROM refunds", []).map(drop))
    }

    fn lookup(&self, asked: &Lookup) -> Result<Value> {
        let order = self.transact(|tx| find(tx, &asked.order_id))??;
        let others = self.orders()?.into_iter().filter(|it| it.customer == order.customer && it.id != order.id);
        Ok(json!({
            "order_id": order.id, "customer": order.customer, "item": order.item, "total": dollars(order.total_cents),
            "refunded": dollars(order.refunded_cents), "carrier": order.carrier,
            "other_orders": others.map(|it| it.id).collect::<Vec<_>>(),
        }))
    }

    fn check(&self, asked: &Refund) -> Result<Value> {
        let order = self.transact(|tx| find(tx, &asked.order_id))??;
        refundable(&order, asked.amount)?;
        Ok(json!({"order_id": order.id, "left_to_refund": dollars(order.total_cents - order.refunded_cents)}))
    }

    /// Refunds an order. The same call refunds only once, however often it is sent.
    fn refund(&self, asked: &Refund, call: &CallId) -> Result<Value> {
        self.transact(|tx| {
            let order = match find(tx, &asked.order_id)? {
                Ok(order) => order,
                Err(error) => return Ok(Err(error)),
            };
            let sql = "SELECT number, cents FROM refunds WHERE call = ?";
            let (number, cents): (i64, i64) =
                match tx.query_row(sql, [call.as_str()], |row| row.try_into()).optional()? {
                    Some(earlier) => earlier,
                    None => match refundable(&order, asked.amount) {
                        Ok(cents) => {
                            let sql = "INSERT INTO refunds (call, order_id, cents) VALUES (?, ?, ?)";
                            tx.execute(sql, params![call.as_str(), order.id, cents])?;
                            (tx.last_insert_rowid(), cents)
                        }
                        Err(error) => return Ok(Err(error)),
                    },
                };
            Ok(Ok(
                json!({"refund_id": format!("RF-{}", 9000 + number), "order_id": order.id, "refunded": dollars(cents)}),
            ))
        })?
    }

    fn transact<T>(&self, work: impl FnOnce(&Transaction) -> rusqlite::Result<T>) -> Result<T> {
        if !self.0.exists() {
            private_file(&self.0)?;
        }
        let transact = || {
            let mut connection = Connection::open(&self.0)?;
            connection.busy_timeout(Duration::from_secs(10))?;
            let tx = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            tx.execute_batch(include_str!("shop.sql"))?;
            let output = work(&tx)?;
            tx.commit().map(|()| output)
        };
        transact().map_err(|it| database_error(&self.0, it))
    }
}

/// Looks up an order. The inner error says that there is none, and the outer one is the database's.
fn find(tx: &Transaction, id: &str) -> rusqlite::Result<Result<Order>> {
    let found =
        tx.query_row(&format!("{ORDERS} WHERE id = ?"), [id.trim().trim_start_matches('#')], order).optional()?;
    Ok(found.ok_or_else(|| ErrorCode::NotFound.because(format!("There is no order {id:?}."))))
}

/// Returns the amount in cents, if that much of the order can be refunded.
fn refundable(order: &Order, amount: f64) -> Result<i64> {
    let (cents, left) = ((amount * 100.0).round() as i64, order.total_cents - order.refunded_cents);
    if cents > left {
        Err(ErrorCode::Usage.because(format!("Only {:.2} of order {} is left to refund.", dollars(left), order.id)))
    } else if dollars(cents) != amount {
        Err(ErrorCode::Usage.because(format!("{amount} is not a whole number of cents.")))
    } else {
        Ok(cents)
    }
}

fn dollars(cents: i64) -> f64 {
    cents as f64 / 100.0
}

fn order(row: &Row) -> rusqlite::Result<Order> {
    let (id, customer, item, total_cents, refunded_cents, carrier) = row.try_into()?;
    Ok(Order { id, customer, item, total_cents, refunded_cents, carrier })
}
