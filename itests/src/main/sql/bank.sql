create table accounts (name text primary key, cents bigint not null);

-- These two have no keys on purpose: a transfer that happened twice would show here twice.
create table orders (transfer text not null, payer text not null, payee text not null, cents bigint not null);
create table ledger (transfer text not null, account text not null, cents bigint not null);
