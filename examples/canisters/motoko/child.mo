persistent actor class Child() {
  public query func hi() : async Nat { 1 };
};
