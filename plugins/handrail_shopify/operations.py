"""Every GraphQL operation. Pages are small, since Shopify charges for the size asked for."""

_MONEY = "fragment Paid on MoneyBag { presentmentMoney { amount currencyCode } }"
_LINES = """
fragment Lines on LineItemConnection {
  nodes {
    id name quantity refundableQuantity isGiftCard
    originalTotalSet { ...Paid }
    discountAllocations { allocatedAmountSet { ...Paid } }
    taxLines { priceSet { ...Paid } }
  }
  pageInfo { hasNextPage endCursor }
}"""
_REFUND = """
fragment Refunded on Refund {
  note processedAt
  totalRefundedSet { ...Paid }
  refundLineItems(first: 1) { nodes { quantity } }
  transactions(first: 30) { nodes { kind status gateway errorCode amountSet { ...Paid } } }
}"""
_VARIANT = "fragment Offered on ProductVariant { title price availableForSale }"
_PRODUCT = """
fragment Shown on Product {
  id title status publishedAt description onlineStoreUrl hasOnlyDefaultVariant
  featuredMedia { preview { image { url } } }
  variantsCount { count }
  variants(first: 25) { nodes { ...Offered } }
}"""

SEARCH = """
query Search($query: String!) {
  orders(first: 50, query: $query, sortKey: PROCESSED_AT, reverse: true) {
    nodes { id name email }
  }
}"""

ORDER = f"""
query Order($id: ID!) {{
  order(id: $id) {{
    id name email processedAt cancelledAt taxesIncluded displayFulfillmentStatus
    totalPriceSet {{ ...Paid }}
    totalReceivedSet {{ ...Paid }}
    shippingLine {{ title }}
    shippingAddress {{ name address1 address2 city provinceCode zip countryCodeV2 }}
    fulfillments {{
      status displayStatus createdAt updatedAt estimatedDeliveryAt deliveredAt
      trackingInfo {{ number url }}
      fulfillmentLineItems(first: 50) {{
        nodes {{ quantity lineItem {{ id }} }}
        pageInfo {{ hasNextPage }}
      }}
    }}
    disputes {{ id }}
    risk {{ recommendation assessments {{ riskLevel }} }}
    lineItems(first: 20) {{ ...Lines }}
    refunds {{ ...Refunded }}
  }}
}} {_LINES} {_REFUND} {_MONEY}"""

MORE_LINES = f"""
query MoreLines($id: ID!, $after: String!) {{
  order(id: $id) {{ lineItems(first: 50, after: $after) {{ ...Lines }} }}
}} {_LINES} {_MONEY}"""

# Apart from ORDER, since it needs a scope that a shop may not have given.
LINE_PRODUCTS = """
query LineProducts($id: ID!, $after: String) {
  order(id: $id) {
    lineItems(first: 50, after: $after) {
      nodes { id product { id tags } }
      pageInfo { hasNextPage endCursor }
    }
  }
}"""

REFUNDS = f"""
query Refunds($id: ID!) {{
  order(id: $id) {{ totalReceivedSet {{ ...Paid }} refunds {{ ...Refunded }} }}
}} {_REFUND} {_MONEY}"""

PAYMENTS = f"""
query Payments($id: ID!) {{
  order(id: $id) {{
    suggestedRefund(suggestFullRefund: true) {{
      suggestedTransactions {{
        gateway
        amountSet {{ ...Paid }}
        maximumRefundableSet {{ ...Paid }}
        parentTransaction {{ id manualPaymentGateway }}
      }}
    }}
  }}
}} {_MONEY}"""

REFUND = f"""
mutation Refund($input: RefundInput!, $key: String!) {{
  refundCreate(input: $input) @idempotent(key: $key) {{
    refund {{ ...Refunded }}
    userErrors {{ message }}
  }}
}} {_REFUND} {_MONEY}"""

PROGRESS = """
query Progress($id: ID!) {
  order(id: $id) {
    cancelledAt displayFulfillmentStatus shippingAddress { name firstName lastName phone }
  }
}"""

CANCEL = """
mutation Cancel($id: ID!, $note: String!) {
  orderCancel(
    orderId: $id, reason: CUSTOMER, restock: true, notifyCustomer: true, staffNote: $note,
    refundMethod: {originalPaymentMethodsRefund: true}
  ) {
    jobResult { id }
    orderCancelUserErrors { message }
  }
}"""

CANCELLING = """
query Cancelling($job: ID!) {
  node(id: $job) { ... on OrderCancelJobResult { status errors { message } } }
}"""

CHANGE_ADDRESS = """
mutation ChangeAddress($id: ID!, $address: MailingAddressInput!) {
  orderUpdate(input: {id: $id, shippingAddress: $address}) { userErrors { message } }
}"""

RETURNS = """
query Returns($id: ID!, $after: String) {
  order(id: $id) {
    returns(first: 20, after: $after) {
      nodes { id status returnLineItems(first: 1) { nodes { returnReasonNote } } }
      pageInfo { hasNextPage endCursor }
    }
  }
}"""

RETURNABLE = """
query Returnable($id: ID!, $after: String) {
  returnableFulfillments(orderId: $id, first: 2, after: $after) {
    nodes {
      returnableFulfillmentLineItems(first: 50) {
        nodes { quantity fulfillmentLineItem { id lineItem { id } } }
      }
    }
    pageInfo { hasNextPage endCursor }
  }
}"""

OPEN_RETURN = """
mutation OpenReturn($input: ReturnInput!) {
  returnCreate(returnInput: $input) { return { id } userErrors { message } }
}"""

CLOSE_RETURN = """
mutation CloseReturn($id: ID!) { returnClose(id: $id) { userErrors { message } } }"""

PRODUCTS = f"""
query Products($query: String!) {{
  shop {{ currencyCode }}
  products(first: 20, query: $query, sortKey: RELEVANCE) {{
    nodes {{ ...Shown }}
  }}
}} {_PRODUCT} {_VARIANT}"""

PRODUCT = f"""
query Product($id: ID!) {{
  shop {{ currencyCode }}
  product(id: $id) {{ ...Shown }}
}} {_PRODUCT} {_VARIANT}"""

VARIANTS = f"""
query Variants($id: ID!, $after: String) {{
  product(id: $id) {{
    variants(first: 100, after: $after) {{
      nodes {{ ...Offered }}
      pageInfo {{ hasNextPage endCursor }}
    }}
  }}
}} {_VARIANT}"""

SHOP = """
query Shop {
  shop { name url currencyCode customerAccountsV2 { customerAccountsVersion url } }
}"""

SCOPES = "query Scopes { currentAppInstallation { accessScopes { handle } } }"

CUSTOMER_DATA = """
query CustomerData {
  orders(first: 1, reverse: true) { nodes { email shippingAddress { name address1 phone } } }
}"""
