// A shelf of three books, and a count of the loans made from it.
persistent actor Shelf {
  transient let books = ["Emma", "Ulysses", "Beloved"];
  var loans = 0;

  func title(index : Nat) : Text { books[index] };
  func describe(index : Nat) : Text { "'" # title(index) # "'" };
  func receipt(index : Nat) : Text { "Lent " # describe(index) };

  // Traps three calls deep for an index above 2.
  public func lend(index : Nat) : async Text {
    loans += 1;
    receipt(index)
  };

  // Each `await` is a call from the canister to itself.
  public func lendAll() : async Nat {
    for (index in books.keys()) { ignore await lend(index) };
    loans
  };

  public query func count() : async Nat { loans };
};
